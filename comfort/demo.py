"""A made-up office with two weeks of readings and votes. It never closes, so any hour will do."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from comfort import schedules, stored_readings
from comfort.actions.feedback import slot_of
from comfort.engine.day_schedules import PARTS
from comfort.models import Building, Occupant, Vote, Zone
from comfort.views.guards import page_of
from foundation.access.models import Organisation, User
from foundation.links import absolute

KEY = "de0000000800"
DAYS = 14
ZONES = (
    # Name, m², people, the °C that they like on average, and the °C that it has been.
    ("North office", 260, 26, 23.0, 20.0),
    ("South office", 240, 24, 21.0, 24.0),
    ("Studio", 140, 14, 24.5, 24.0),
    ("Quiet room", 30, 3, 22.0, 22.0),
)


def fill(organisation: Organisation, user: User) -> None:
    """Add the office if it is missing, and plan its day."""
    building = Building.objects.filter(key=KEY).first() or _office(organisation)
    schedules.plan_for(building, schedules.today(building))


def examples(organisation: Organisation) -> dict[str, str]:
    zones = Zone.objects.filter(building__organisation=organisation, building__key=KEY)
    if (first := zones.order_by("key").first()) is None:
        return {}
    return {
        "Say how warm an office feels": absolute(reverse("comfort:zone", args=[KEY, first.key])),
        "Plan its temperature, as staff": absolute(page_of(first.building, "plan")),
    }


@transaction.atomic
def _office(organisation: Organisation) -> Building:
    building = organisation.buildings.create(
        key=KEY,
        name="Harbour House (made up)",
        timezone=organisation.timezone,
        open_days=list(range(7)),
        opens=0,
        closes=24,
    )
    chance = np.random.default_rng(8)
    for number, (name, area, people, liked, usual) in enumerate(ZONES, 1):
        zone = building.zones.create(key=f"{KEY[:-1]}{number}", name=name, area=area)
        _people_and_past(zone, chance.normal(liked, 1.2, people), usual, chance)
    return building


def _people_and_past(
    zone: Zone, ideals: np.ndarray, usual: float, chance: np.random.Generator
) -> None:
    building = zone.building
    occupants = Occupant.objects.bulk_create(
        Occupant(
            building=building,
            zone=zone,
            days=list(range(7)),
            arrives=int(chance.integers(7, 10)),
            leaves=int(chance.integers(16, 20)),
            temperatures={
                part: round(2 * (ideal + shift)) / 2
                for part, shift in zip(PARTS, (0.5, -0.5, 0), strict=True)
            },
            ventilation=dict(zip(PARTS, chance.integers((0, 1, 0), 3).tolist(), strict=True)),
            has_priority=bool(chance.random() < 0.06),
        )
        for ideal in ideals.tolist()
    )
    now = slot_of(building, timezone.now())
    hours = [now - timedelta(hours=ago) for ago in range(DAYS * 24, 0, -1)]
    local = np.array([hour.astimezone(building.clock).hour for hour in hours])
    measured = usual + np.cos((local - 15) * np.pi / 12) + chance.normal(0, 0.4, len(hours))
    readings = np.full((len(hours), 4), np.nan)
    readings[:, 0], readings[:, 1] = [hour.timestamp() for hour in hours], measured.round(1)
    stored_readings.add(zone.pk, readings)
    votes = []
    for occupant, ideal in zip(occupants, ideals, strict=True):
        there = np.isin(local, range(24)[occupant.arrives : occupant.leaves])
        for index in np.flatnonzero(there & (chance.random(len(hours)) < 0.15)):
            warmth = measured[index] - ideal + chance.logistic(0, 1.6)
            answer = {"preference": int(np.sign(warmth)) if abs(warmth) > 2.6 else 0}
            hour = hours[index]
            votes.append(Vote(occupant=occupant, zone=zone, hour=hour, at=hour, **answer))
    Vote.objects.bulk_create(votes)
