"""What was measured in a zone at a given time."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from math import nan
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from comfort.models import Building, Reading, Zone

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LONGEST_GAP = timedelta(minutes=60)
"""A reading further than this from a moment says nothing about it."""
_ONE_QUERY_WITHIN = timedelta(days=1)


class Measured(NamedTuple):
    """One value for each moment asked about. NaN where nothing was measured."""

    temperature: "NDArray[np.float64]"
    humidity: "NDArray[np.float64]"
    carbon_dioxide: "NDArray[np.float64]"


def readings_at(places: Iterable[tuple[int, datetime]]) -> Measured:
    """The nearest reading to each (zone's id, moment), within `LONGEST_GAP`."""
    import numpy as np

    from comfort import stored_readings

    by_zone: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for position, (zone_id, moment) in enumerate(places):
        by_zone[zone_id].append((position, moment.timestamp()))
    found = np.full((sum(map(len, by_zone.values())), 3), nan)
    gap = LONGEST_GAP.total_seconds()
    for zone_id, asked in by_zone.items():
        positions, moments = np.array(asked).T
        ordered = np.sort(moments)
        spells = np.split(
            ordered, np.flatnonzero(np.diff(ordered) > _ONE_QUERY_WITHIN.total_seconds()) + 1
        )
        rows = np.concatenate(
            [stored_readings.between(zone_id, spell[0] - gap, spell[-1] + gap) for spell in spells]
        )
        if len(rows):
            times = rows[:, 0]
            after = np.searchsorted(times, moments).clip(max=len(times) - 1)
            before = (after - 1).clip(min=0)
            nearest = np.where(moments - times[before] <= times[after] - moments, before, after)
            near = np.abs(times[nearest] - moments) <= gap
            found[positions[near].astype(int)] = rows[nearest[near], 1:]
    return Measured(*found.T)


def zones_with_last_reading(building: Building) -> QuerySet[Zone]:
    """Each has `last_at` and `last_temperature`, which are None without readings."""
    newest = Reading.objects.filter(zone=OuterRef("pk")).order_by("-at")[:1]
    return building.zones.annotate(
        last_at=Subquery(newest.values("at")),
        last_temperature=Subquery(newest.values("temperature")),
    )
