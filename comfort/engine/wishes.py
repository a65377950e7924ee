"""From people to what a zone wants, in groups large enough to hide in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from comfort.engine.planning import GRID, Floats
from foundation.privacy import SMALLEST_GROUP

type Mask = NDArray[np.bool_]

HOURS = 24
LEVELS = np.arange(3)
AIR_SHARE = 0.1
"""The part of discomfort that is about fresh air. The rest is about temperature."""


@dataclass(frozen=True)
class People:
    """One row a person."""

    zone: NDArray[np.intp]
    present: Mask
    """By hour."""
    weight: Floats
    is_whole: Mask
    """Only these count towards a group, since the others may all be one person."""
    too_hot_or_cold: Floats
    """The chance of wanting a change, by hour and set-point of `GRID`."""
    air: NDArray[np.intp]
    """The level of ventilation wanted, by hour."""


@dataclass(frozen=True)
class Wishes:
    """A group's mean discomfort, from 0 to 1, is `warmth` plus `air`. One row an hour."""

    size: Floats
    warmth: Floats
    """By set-point of `GRID`."""
    air: Floats
    """By level of ventilation."""

    def to_json(self) -> dict[str, Any]:
        return {name: np.round(table, 4).tolist() for name, table in vars(self).items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(*(np.array(stored[name], float) for name in ("size", "warmth", "air")))


def groups_by_hour(present: Mask, is_whole: Mask) -> list[Mask]:
    """Whom to plan for in each hour: everyone present, and others where cover is needed.

    Each group has at least five people, and any two differ by five or not at all. So no change
    from one hour to the next is one person arriving or leaving.
    """
    known = [np.ones(len(present), bool)]
    groups = []
    for here in present.T:
        is_large = (here & is_whole).sum() >= SMALLEST_GROUP
        if is_large and all(((here ^ old) & is_whole).sum() >= SMALLEST_GROUP for old in known):
            known.append(here)
        covers = [group for group in known if not (here & is_whole & ~group).any()]
        groups.append(min(covers, key=np.count_nonzero) if is_large else known[0])
    return groups


def of_zone(people: People, zone: int) -> Wishes | None:
    """None for a zone with too few people, which then follows `of_everyone`."""
    rows = np.flatnonzero(people.zone == zone)
    present, is_whole = people.present[rows], people.is_whole[rows]
    if is_whole.sum() < SMALLEST_GROUP:
        return None
    groups = groups_by_hour(present, is_whole)
    is_quiet = present[is_whole].sum(axis=0) < SMALLEST_GROUP
    sizes = np.where(is_quiet, SMALLEST_GROUP, [is_whole[group].sum() for group in groups])
    return _mean(people, [rows[group] for group in groups], sizes)


def of_everyone(people: People, stranger: Floats) -> Wishes:
    """For small zones. With too few people in the whole building, a stranger's curve stands in.

    Taking the large zones from this leaves the people of the small ones, so those count only if
    together they are a group.
    """
    sizes = np.full(HOURS, SMALLEST_GROUP)
    zones, counts = np.unique(people.zone[people.is_whole], return_counts=True)
    counted = np.isin(people.zone, zones[counts >= SMALLEST_GROUP])
    if people.is_whole[~counted].sum() >= SMALLEST_GROUP:
        counted[:] = True
    if counted.any():
        return _mean(people, [np.flatnonzero(counted)] * HOURS, sizes)
    warmth, air = (1 - AIR_SHARE) * stranger, _wrong_air(np.array(1))
    return Wishes(sizes.astype(float), np.tile(warmth, (HOURS, 1)), np.tile(air, (HOURS, 1)))


def _wrong_air(wanted: NDArray[np.intp]) -> Floats:
    return np.asarray(AIR_SHARE * np.abs(wanted[..., None] - LEVELS) / LEVELS[-1])


def _mean(people: People, groups: list[NDArray[np.intp]], sizes: NDArray[Any]) -> Wishes:
    warmth, air = np.empty((HOURS, len(GRID))), np.empty((HOURS, len(LEVELS)))
    for hour, rows in enumerate(groups):
        shares = people.weight[rows] / people.weight[rows].sum()
        warmth[hour] = (1 - AIR_SHARE) * shares @ people.too_hot_or_cold[rows, hour]
        air[hour] = shares @ _wrong_air(people.air[rows, hour])
    return Wishes(sizes.astype(float), warmth, air)
