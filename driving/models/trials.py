"""One person's crossings, each with all that is needed to replay it. Nothing here names them."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from driving.engine.levels import Levels


def new_key() -> str:
    return secrets.token_hex(16)


def new_seed() -> int:
    return secrets.randbits(31)


class Mode(models.TextChoices):
    WALK = "walk", _("Walk across")
    WATCH = "watch", _("Only watch")
    TEXT = "text", _("Cross in words")


class Drive(models.Model):
    organisation = models.ForeignKey(
        "access.Organisation", models.CASCADE, "drives", null=True, blank=True
    )
    """None for a public try, which is the only kind that the public pages open."""
    key = models.CharField(max_length=32, unique=True, default=new_key)
    mode = models.CharField(max_length=5, choices=Mode, default=Mode.WALK)
    scale = models.CharField(max_length=20)
    length = models.PositiveSmallIntegerField()
    """How many crossings are to be rated."""
    seed = models.PositiveBigIntegerField(default=new_seed)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Drive {self.pk}"


class Trial(models.Model):
    class State(models.TextChoices):
        STARTED = "started", _("Not finished")
        FINISHED = "finished", _("Finished")
        BROKEN_OFF = "broken_off", _("Broken off")

    drive = models.ForeignKey(Drive, models.CASCADE, "trials")
    number = models.PositiveSmallIntegerField()
    """From 1. A repeat has the number of the trial that was broken off."""
    mode = models.CharField(max_length=5, choices=Mode)
    speed_level = models.SmallIntegerField()
    position_level = models.SmallIntegerField()
    steering_level = models.SmallIntegerField()
    seed = models.PositiveBigIntegerField()
    fingerprint = models.CharField(max_length=64)
    """Of the set of policies that drove."""
    state = models.CharField(max_length=10, choices=State, default=State.STARTED)
    walks = models.TextField(blank=True)
    """One digit for each tick: what the pedestrian did."""
    track = models.JSONField(default=list, blank=True)
    """For the start and each tick: the car's x, y, heading and speed, and the walker's x and y."""
    frames = models.JSONField(default=list, blank=True)
    """Milliseconds between the pictures that the browser drew."""
    least_distance = models.FloatField(null=True, blank=True)
    outcome = models.CharField(max_length=12, blank=True)
    ratings = models.JSONField(null=True, blank=True)
    answer_ms = models.JSONField(default=dict, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    rated_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["drive", "number"],
                condition=~Q(state="broken_off"),
                name="one_trial_that_counts",
            )
        ]

    def __str__(self) -> str:
        return gettext("Crossing %(number)s") % {"number": self.number}

    @property
    def levels(self) -> Levels:
        return Levels(self.speed_level, self.position_level, self.steering_level)
