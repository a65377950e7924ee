"""Elections held elsewhere and brought here as a file."""

import io
from dataclasses import fields

import numpy as np
from django.db import models

from elections.engine.profile import Ballots
from elections.models.contests import Contest
from elections.models.election import Election


class Upload(models.Model):
    """A file on its way in. Its bytes may describe voters, so they go once it has been read."""

    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "+")
    uploader = models.ForeignKey("access.User", models.SET_NULL, "+", null=True)
    key = models.CharField(max_length=12, unique=True)
    filename = models.CharField(max_length=255)
    title = models.CharField(max_length=200, blank=True)
    data = models.BinaryField(null=True)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True)
    election = models.OneToOneField(Election, models.CASCADE, related_name="upload", null=True)
    notes = models.JSONField(default=list)
    """What the reader passed over, as stored messages."""

    def __str__(self) -> str:
        return self.filename


class PackedBallots(models.Model):
    packed = models.BinaryField()

    class Meta:
        abstract = True

    @staticmethod
    def pack(ballots: Ballots) -> bytes:
        packed = io.BytesIO()
        np.savez_compressed(packed, **{f.name: getattr(ballots, f.name) for f in fields(ballots)})
        return packed.getvalue()

    def unpack(self) -> Ballots:
        with np.load(io.BytesIO(self.packed)) as columns:
            return Ballots(**columns)


class ImportedBallots(PackedBallots):
    """A file's ballots, grouped and compressed into one row."""

    contest = models.OneToOneField(Contest, models.CASCADE, related_name="imported")
    has_points = models.BooleanField()
    file_method = models.JSONField(null=True)
    method_note = models.JSONField(null=True)
    official_winners = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Ballots of {self.contest}"


class HomeBallots(PackedBallots):
    """The ballots of one district's voters, five or more. Nothing else about them is kept."""

    contest = models.ForeignKey(Contest, models.CASCADE, "homes")
    district = models.TextField(blank=True)
    """Blank for small districts and voters who stated none, together."""

    def __str__(self) -> str:
        return f"Ballots of {self.contest} from {self.district or 'elsewhere'}"
