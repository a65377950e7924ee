"""Who takes part, and what they said in the polls. Nothing here is joined to a ballot."""

import secrets

from django.db import models

from deliberation.models.deliberation import Deliberation, Stage
from foundation.access.codes import keyed_hash


def new_secret() -> str:
    return secrets.token_hex(16)


class Participant(models.Model):
    deliberation = models.ForeignKey(Deliberation, models.CASCADE, "participants")
    subject = models.CharField(max_length=64)
    """A keyed hash of whatever let them in, so that coming in twice finds the same person."""
    secret = models.CharField(max_length=32, default=new_secret)
    pass_issue = models.PositiveIntegerField(default=0)
    """Goes up when their code is cancelled or replaced, which ends every earlier cookie."""
    name = models.CharField(max_length=60)
    """What the others see."""
    traits = models.JSONField(default=dict, blank=True)
    """Text by column of the roll, for mixing the groups."""
    seen_at = models.DateTimeField(null=True, blank=True)
    in_person = models.BooleanField(default=False)
    """Put on the list by staff, and taken to be there with or without a device."""
    call_email = models.EmailField(blank=True)
    """By which a video call knows them, for its breakout rooms."""
    has_left = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    """By a moderator. They cannot come back in, but keep their vote."""
    erased = models.BooleanField(default=False)
    """The row stays, without its person, so that seats and dissent can still be counted."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["deliberation", "subject"], name="one_way_in_each")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def pseudonym(self) -> str:
        """Links the two polls. No page or file shows it beside a name or a room."""
        return keyed_hash("pseudonym", self.secret)[:16]


class PollAnswer(models.Model):
    """Holds no name, time or serial number."""

    key = models.CharField(max_length=32, primary_key=True, default=new_secret)
    stage = models.ForeignKey(Stage, models.CASCADE, "answers")
    pseudonym = models.CharField(max_length=16)
    approved = models.JSONField()
    """Option keys."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "pseudonym"], name="one_answer_to_a_poll")
        ]

    def __str__(self) -> str:
        return "Poll answer"
