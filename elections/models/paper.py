"""Paper ballots on their way to the ballot box. Nothing here is joined to a voter."""

import secrets

from django.conf import settings
from django.db import models

from elections.models.election import Election


def new_paper_key() -> str:
    return secrets.token_hex(16)


class PaperBatch(models.Model):
    """A pile of papers that one person typed in or uploaded. Its numbers outlive its papers."""

    election = models.ForeignKey(Election, models.CASCADE, "paper_batches")
    key = models.CharField(max_length=12)
    name = models.CharField(max_length=100)
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    uploaded = models.BooleanField(default=False)
    district = models.TextField(blank=True)
    """Whose papers are being typed in. The rows of a file each name their own."""
    fingerprint = models.CharField(max_length=64, blank=True)
    """A keyed hash of a file's papers, to notice the same ones twice."""
    entered = models.PositiveIntegerField(default=0)
    spoilt = models.PositiveIntegerField(default=0)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["election", "key"], name="paper_batch_key_is_unique")
        ]

    def __str__(self) -> str:
        return self.name


class Paper(models.Model):
    """Holds no voter, time or serial number, and must never be given one."""

    key = models.CharField(max_length=32, primary_key=True, default=new_paper_key)
    batch = models.ForeignKey(PaperBatch, models.CASCADE, "papers")
    district = models.TextField(blank=True)
    marks = models.JSONField(null=True)
    """As in a `Ballot`. A spoilt paper has none."""

    def __str__(self) -> str:
        return "Paper"


class PaperReturn(models.Model):
    """The final numbers. While there is none, paper is not complete."""

    election = models.OneToOneField(Election, models.CASCADE, related_name="paper_return")
    struck_off = models.PositiveIntegerField()
    entered = models.PositiveIntegerField()
    spoilt = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.entered} papers"
