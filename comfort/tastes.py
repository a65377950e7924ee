"""What the database says about people, as the arrays that learning and planning take."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone
from numpy.typing import NDArray

from comfort import queries
from comfort.actions.plans import as_followed
from comfort.engine import planning
from comfort.engine.day_schedules import PARTS
from comfort.engine.learning import Model, Votes, fit
from comfort.engine.planning import GRID, Floats
from comfort.engine.wishes import HOURS, People
from comfort.models import Building, Occupant, Vote

LEARNS_FROM_DAYS = 90
CARRIES_OVER_DAYS = 14
NOTICEABLE = 1.0
"""A set-point more °C than this from somebody's ideal leaves them uncomfortable."""
DISGUISE = 1.5
"""Each weight is secretly multiplied or divided by up to this, afresh each day."""
PART_OF_HOUR = np.array([part for part, hours in enumerate(PARTS.values()) for _ in hours])
_STRANGER = -1


@dataclass(frozen=True)
class History:
    """One entry a vote, oldest first."""

    person: NDArray[np.intp]
    zone: NDArray[np.intp]
    moment: Floats
    day: NDArray[np.intp]
    """As `date.toordinal`, on the building's clock."""
    hour: NDArray[np.intp]
    preference: NDArray[np.intp]
    is_unhappy: NDArray[np.bool_]
    temperature: Floats


class Tastes:
    """The personal models of some of a building's occupants, who are numbered in order."""

    def __init__(self, building: Building, occupants: QuerySet[Occupant]) -> None:
        self.building = building
        self.occupants = list(occupants.order_by("pk"))
        self.ids = np.array([occupant.pk for occupant in self.occupants], int)
        self.standing = np.array([occupant.weight for occupant in self.occupants])
        self.today = timezone.localdate(timezone=building.clock)
        self.history = past = self._history(occupants)
        anchors = {}
        self.shifts = np.zeros((len(self.ids), len(PARTS)))
        for row, occupant in enumerate(self.occupants):
            if stated := occupant.wishes:
                anchors[row] = mean = sum(stated.values()) / len(stated)
                self.shifts[row] = [stated.get(part, mean) - mean for part in PARTS]
        felt = past.temperature - self.shifts[past.person, PART_OF_HOUR[past.hour]]
        known = np.isfinite(felt)
        votes = Votes(
            past.person[known],
            felt[known],
            past.preference[known],
            weight=self.standing[past.person[known]],
        )
        self.model: Model = fit(votes, anchors)
        self.is_known = np.isin(np.arange(len(self.ids)), [*anchors, *np.unique(votes.person)])

    def ideals(self) -> Floats:
        """°C, by person and hour."""
        ideal = self.model.ideal(np.arange(len(self.ids)))
        return np.asarray(ideal[:, None] + self.shifts[:, PART_OF_HOUR])

    def stranger(self) -> Floats:
        """From no votes at all, since in a tiny building the fitted mean is somebody's own."""
        return np.asarray(1 - fit(Votes()).chances(_STRANGER, GRID)[..., 1])

    def people(self, day: date) -> People:
        rows = np.arange(len(self.ids))
        chances = self.model.chances(rows[:, None, None], GRID - self.shifts[:, :, None])
        zone, present = self.whereabouts(day)
        weight = planning.weights([o.has_priority for o in self.occupants], self.discomfort(day))
        air = [[o.ventilation.get(part, 1) for part in PARTS] for o in self.occupants]
        placed = zone > 0
        return People(
            zone=zone[placed],
            present=present[placed],
            weight=(weight * self.standing * self._disguises())[placed],
            is_whole=(self.standing >= 1)[placed],
            too_hot_or_cold=(1 - chances[placed][..., 1])[:, PART_OF_HOUR],
            air=np.array(air, int).reshape(-1, len(PARTS))[placed][:, PART_OF_HOUR],
        )

    def whereabouts(self, day: date) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Each person's zone (0 for none) and hours. A vote that day outranks their profile."""
        past = self.history
        last = np.full(len(self.ids), -1)
        so_far = np.flatnonzero(past.day <= day.toordinal())
        np.maximum.at(last, past.person[so_far], so_far)
        zone = np.zeros(len(self.ids), np.intp)
        present = np.zeros((len(self.ids), HOURS), bool)
        for row, (occupant, vote) in enumerate(zip(self.occupants, last, strict=True)):
            days_ago = day.toordinal() - past.day[vote] if vote >= 0 else np.inf
            zone[row] = occupant.zone_id or 0
            if days_ago == 0 or (not zone[row] and days_ago <= CARRIES_OVER_DAYS):
                zone[row] = past.zone[vote]
            if days_ago == 0 or not occupant.days or day.weekday() in occupant.days:
                present[row, occupant.arrives : occupant.leaves] = True
        return zone, present

    def discomfort(self, day: date) -> Floats:
        """The share of their recent days on which each person was uncomfortable.

        A day is judged by their votes or, if they gave none, by how far the plan was from them.
        """
        first = day - timedelta(CARRIES_OVER_DAYS)
        shares = np.full((len(self.ids), CARRIES_OVER_DAYS), np.nan)
        ideals = self.ideals()
        for when, set_points in self._planned(first, day).items():
            zone, present = self.whereabouts(when)
            planned = np.array([set_points.get(z, [np.nan] * HOURS) for z in zone])
            misses = np.abs(planned.reshape(ideals.shape) - ideals)
            there = present & np.isfinite(misses)
            cold_or_hot, hours = (there & (misses > NOTICEABLE)).sum(axis=1), there.sum(axis=1)
            np.divide(cold_or_hot, hours, out=shares[:, (when - first).days], where=hours > 0)
        past = self.history
        recent = (past.day >= first.toordinal()) & (past.day < day.toordinal())
        cells = past.person[recent], past.day[recent] - first.toordinal()
        votes, unhappy = np.zeros(shares.shape), np.zeros(shares.shape)
        np.add.at(votes, cells, 1)
        np.add.at(unhappy, cells, past.is_unhappy[recent])
        np.divide(unhappy, votes, out=shares, where=votes > 0)
        return np.asarray(np.nansum(shares, axis=1) / np.isfinite(shares).sum(axis=1).clip(min=1))

    def _disguises(self) -> Floats:
        today = self.today.isoformat().encode()
        draws = [hmac.digest(o.secret.encode(), today, "sha256")[0] for o in self.occupants]
        return np.asarray(DISGUISE ** (np.array(draws) / 127.5 - 1))

    def _planned(self, first: date, until: date) -> dict[date, dict[int, Floats]]:
        plans = self.building.plans.filter(day__gte=first, day__lt=until, day__lte=self.today)
        return {
            day: {int(zone): _by_hour(as_followed(entry)) for zone, entry in zones.items()}
            for day, zones in plans.values_list("day", "zones")
        }

    def _history(self, occupants: QuerySet[Occupant]) -> History:
        first, clock = self.today - timedelta(LEARNS_FROM_DAYS), self.building.clock
        votes = Vote.objects.filter(
            occupant__in=occupants, at__gte=datetime.combine(first, time(), clock)
        )
        known = set(self.ids.tolist())  # Somebody may have joined since they were listed.
        fields = "occupant_id", "zone_id", "at", "preference", "content"
        rows = [row for row in votes.order_by("at").values_list(*fields) if row[0] in known]
        local = [row[2].astimezone(clock) for row in rows]
        past = History(
            person=np.searchsorted(self.ids, [row[0] for row in rows]),
            zone=np.array([row[1] for row in rows], int),
            moment=np.array([row[2].timestamp() for row in rows]),
            day=np.array([moment.toordinal() for moment in local], int),
            hour=np.array([moment.hour for moment in local], int),
            preference=np.array([row[3] for row in rows], int),
            is_unhappy=np.array([bool(r[3]) if r[4] is None else not r[4] for r in rows], bool),
            temperature=queries.readings_at((row[1], row[2]) for row in rows).temperature.copy(),
        )
        # Without a sensor, the best guess at the temperature is the set-point.
        if len(unmeasured := np.flatnonzero(np.isnan(past.temperature))):
            planned = self._planned(first, date.max)
            for vote in unmeasured:
                zones = planned.get(local[vote].date(), {})
                if (set_points := zones.get(int(past.zone[vote]))) is not None:
                    past.temperature[vote] = set_points[past.hour[vote]]
        return past


def _by_hour(settings: Sequence[Sequence[float] | None]) -> Floats:
    return np.array([setting[0] if setting else np.nan for setting in settings])
