"""The people in a building, and how they feel. No manager sees a row of these."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from comfort.engine import day_schedules
from comfort.models.buildings import Building, Zone


def new_secret() -> str:
    return secrets.token_hex(16)


class Occupant(models.Model):
    building = models.ForeignKey(Building, models.CASCADE, "occupants")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    unit = models.CharField(max_length=1, choices=[("C", "°C"), ("F", "°F")], default="C")
    zone = models.ForeignKey(Zone, models.SET_NULL, "regulars", null=True, blank=True)
    days = models.JSONField(default=list, blank=True)
    arrives = models.PositiveSmallIntegerField(null=True, blank=True)
    leaves = models.PositiveSmallIntegerField(null=True, blank=True)
    """Where and when they usually are. Empty for someone with no profile."""
    temperatures = models.JSONField(default=dict, blank=True)
    """°C by part of the day: `morning` (until 12), `afternoon` (until 17) and `evening`."""
    ventilation = models.JSONField(default=dict, blank=True)
    """0 (low), 1 or 2 (high) by part of the day."""
    ranking = models.JSONField(default=list, blank=True)
    """Names of the candidate day schedules, the best first."""
    asks_a_week = models.PositiveSmallIntegerField(default=0)
    has_priority = models.BooleanField(default=False)
    code_hash = models.CharField(max_length=64, blank=True, db_index=True)
    code_expires_at = models.DateTimeField(null=True, blank=True)
    """Of the code that they show to a health adviser."""
    user = models.ForeignKey("access.User", models.SET_NULL, "+", null=True, blank=True)
    email = models.EmailField(blank=True)
    email_is_confirmed = models.BooleanField(default=False)
    language = models.CharField(max_length=16, default="en-gb")
    """Of the emails: that of the page on which they gave the address."""
    seen_on = models.DateField(default=timezone.localdate)
    is_new = models.BooleanField(default=False)
    """Has no account, and has not yet come back on a second day."""
    weight = models.FloatField(default=1)
    """Below 1 for a new pass that may be somebody's second. See `actions.joining`."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["building", "user"], name="one_occupant_an_account")
        ]

    def __str__(self) -> str:
        return "Occupant"

    @property
    def wishes(self) -> dict[str, float]:
        return day_schedules.wishes(self.temperatures, self.ranking)


class Ask(models.Model):
    """One time that somebody was asked how they feel, kept for a week to hold their limit."""

    occupant = models.ForeignKey(Occupant, models.CASCADE, "asks")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return "Request for feedback"


class Vote(models.Model):
    class Preference(models.IntegerChoices):
        WARMER = -1, _("Warmer")
        NO_CHANGE = 0, _("No change")
        COOLER = 1, _("Cooler")

    occupant = models.ForeignKey(Occupant, models.CASCADE, "votes")
    zone = models.ForeignKey(Zone, models.CASCADE, "votes")
    hour = models.DateTimeField()
    """The start of its slot. A later tap in the same slot takes its place."""
    at = models.DateTimeField()
    preference = models.SmallIntegerField(choices=Preference)
    content = models.BooleanField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["occupant", "hour"], name="one_vote_an_hour")
        ]
        indexes = [models.Index(fields=["zone", "hour"], name="votes_by_zone")]

    def __str__(self) -> str:
        return "Comfort vote"
