"""How each zone felt in each hour of the day, over one week, for managers.

Weeks do not overlap, so there is nothing to subtract. A cell takes people in fives, each with
their first vote of a finished hour, so watching it never shows one person's vote.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from statistics import fmean

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from comfort.actions.feedback import slot_of
from comfort.models import Building, Vote, Zone
from foundation import privacy

VERDICTS = {
    "cold": _("Too cold"),
    "fine": _("Fine"),
    "warm": _("Too warm"),
    "mixed": _("Mixed"),
}
FEWEST_FOR_A_SHARE = 4 * privacy.SMALLEST_GROUP
_VERDICT_OF = {-1: "cold", 0: "fine", 1: "warm"}


@dataclass(frozen=True)
class Feeling:
    people: int
    verdict: str
    percent: int | None
    """Who wanted no change, rounded to five people or more."""

    @property
    def label(self) -> str:
        return str(VERDICTS[self.verdict])


@dataclass(frozen=True)
class Cell:
    hour: int
    temperature: float | None
    feeling: Feeling | None


def feeling(preferences: Sequence[int]) -> Feeling | None:
    """From one vote a person, oldest first."""
    people = len(preferences) - len(preferences) % privacy.SMALLEST_GROUP
    if not people:
        return None
    counts = Counter(preferences[:people])
    commonest, count = counts.most_common(1)[0]
    verdict = _VERDICT_OF[commonest] if 2 * count > people else "mixed"
    share = privacy.blurred(Fraction(counts[0], people), people)
    return Feeling(people, verdict, round(100 * share) if people >= FEWEST_FOR_A_SHARE else None)


def week(building: Building, monday: date) -> list[tuple[Zone, list[Cell]]]:
    from comfort import stored_readings

    clock = building.clock
    start = datetime.combine(monday, time(), clock)
    end = start + timedelta(7)
    votes = Vote.objects.filter(
        zone__building=building,
        hour__gte=start,
        hour__lt=min(end, slot_of(building, timezone.now())),
        occupant__weight__gte=1,
    )
    first: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    fields = "zone_id", "hour", "occupant_id", "preference"
    for zone_id, hour, person, preference in votes.order_by("at", "pk").values_list(*fields):
        first[zone_id, hour.astimezone(clock).hour].setdefault(person, preference)

    rows = []
    for zone in building.zones.all():
        measured = defaultdict(list)
        readings = stored_readings.between(zone.pk, start.timestamp(), end.timestamp() - 1)
        for second, temperature in readings[:, :2].tolist():
            local = datetime.fromtimestamp(second, clock)
            if local.weekday() in building.open_days:
                measured[local.hour].append(temperature)
        cells = [
            Cell(
                hour,
                fmean(measured[hour]) if measured[hour] else None,
                feeling(list(first[zone.pk, hour].values())),
            )
            for hour in range(building.opens, building.closes)
        ]
        rows.append((zone, cells))
    return rows
