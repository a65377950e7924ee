"""What lets a count be checked: the rules as fixed at opening, and the second count."""

import hashlib
import json
from typing import Any

from django.db import models

from elections.models.election import Election
from elections.models.results import Result


class Commitment(models.Model):
    """The opening document. Written once, and kept as text so that its digest never moves."""

    election = models.OneToOneField(Election, models.CASCADE, related_name="commitment")
    text = models.TextField()

    def __str__(self) -> str:
        return f"Opening document of {self.election}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def document(self) -> Any:
        return json.loads(self.text)


class Verification(models.Model):
    """The second count of an official result, and the checks that go with it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SLOW = "slow"
        AGREES = "agrees"
        DISAGREES = "disagrees"
        UNFINISHED = "unfinished"

    result = models.OneToOneField(Result, models.CASCADE, related_name="verification")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    by = models.CharField(max_length=16, blank=True)
    box_digest = models.CharField(max_length=64, blank=True)
    """Of the ballot box as it was checked, to tell at publishing that it is still the same."""
    winners = models.JSONField(default=list)
    cause = models.JSONField(null=True, blank=True)
    """What differs, or why it did not finish, as a stored message."""

    def __str__(self) -> str:
        return f"Second count of {self.result}"

    @property
    def agrees(self) -> bool:
        return self.state == self.State.AGREES

    @property
    def is_pending(self) -> bool:
        return self.state in (self.State.WAITING, self.State.SLOW)

    @property
    def has_failed(self) -> bool:
        return self.state in (self.State.DISAGREES, self.State.UNFINISHED)


class Publication(models.Model):
    """What a vote's files need beyond the vote itself, and the jobs that make them."""

    election = models.OneToOneField(Election, models.CASCADE, related_name="publication")
    country = models.CharField(max_length=100, blank=True)
    unit = models.CharField(max_length=200, blank=True)
    instance = models.CharField(max_length=50, blank=True)
    """Pabulib's words for the town or body that voted, and for which of its votes this is."""
    date_begin = models.CharField(max_length=10, blank=True)
    date_end = models.CharField(max_length=10, blank=True)
    """As an uploaded file states them."""
    record_job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)
    export_job = models.ForeignKey("jobs.Job", models.SET_NULL, "+", null=True, blank=True)

    def __str__(self) -> str:
        return f"Files of {self.election}"
