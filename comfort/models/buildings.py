"""A building, its zones and what is measured in them. Temperatures are in °C."""

import secrets
from collections.abc import Iterable, Sequence
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q

from foundation.languages.models import Translatable


def new_key() -> str:
    return secrets.token_hex(6)


def weekdays() -> list[int]:
    return [0, 1, 2, 3, 4]


class Building(Translatable):
    organisation = models.ForeignKey("access.Organisation", models.CASCADE, "buildings")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    name = models.CharField(max_length=200)
    timezone = models.CharField(max_length=64)
    unit = models.CharField(max_length=1, choices=[("C", "°C"), ("F", "°F")], default="C")
    """For managers' pages, and for occupants until they choose."""
    open_days = models.JSONField(default=weekdays)
    """Monday is 0."""
    opens = models.PositiveSmallIntegerField(default=8)
    closes = models.PositiveSmallIntegerField(default=18)
    """Hours of the local day. A plan has a slot for each hour between them."""

    TRANSLATED = ("name",)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.CheckConstraint(
                name="building_opens_first", condition=Q(opens__lt=F("closes"), closes__lte=24)
            )
        ]

    def __str__(self) -> str:
        return self.name

    def name_lists(self) -> Iterable[Sequence[str]]:
        return [list(self.zones.values_list("name", flat=True))]

    @property
    def clock(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class Zone(models.Model):
    building = models.ForeignKey(Building, models.CASCADE, "zones")
    key = models.CharField(max_length=12, unique=True, default=new_key)
    name = models.CharField(max_length=100)
    area = models.FloatField(default=100)
    """In square metres."""
    lowest = models.FloatField(default=18)
    highest = models.FloatField(default=27)
    """The safe limits of its set-point."""

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["building", "name"], name="zone_names_differ"),
            models.CheckConstraint(
                name="safe_limits_in_order", condition=Q(lowest__lte=F("highest"))
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Reading(models.Model):
    pk = models.CompositePrimaryKey("zone", "at")
    zone = models.ForeignKey(Zone, models.CASCADE, "readings", db_index=False)
    at = models.DateTimeField()
    temperature = models.FloatField()
    humidity = models.FloatField(null=True, blank=True)
    carbon_dioxide = models.FloatField(null=True, blank=True)
    upload_id = models.PositiveIntegerField(null=True, blank=True)
    """The file that it came in. No foreign key, whose index would double the table's size."""

    def __str__(self) -> str:
        return f"{self.zone} at {self.at}"
