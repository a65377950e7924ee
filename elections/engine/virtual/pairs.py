"""The pairs that a person is asked about."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

type Value = bool | float | str
type Profile = Mapping[str, Value]
"""An option's value for each feature. Text is a category, and yes counts as 1."""

MOST_DIFFERENCES = 3
_DRAWS = 300


@dataclass(frozen=True)
class Comparison:
    first: Profile
    second: Profile
    for_first: float
    """1 if the first was preferred, 0 if the second was, and 0.5 for no preference."""


def values_among(profiles: Iterable[Profile]) -> dict[str, list[Value]]:
    """Each feature's different values, in order."""
    found: dict[str, set[Value]] = {}
    for profile in profiles:
        for feature, value in profile.items():
            found.setdefault(feature, set()).add(value)
    return {feature: sorted(values) for feature, values in found.items()}


def next_pair(
    values: Mapping[str, Sequence[Value]], asked: Iterable[Comparison], seed: str
) -> tuple[Profile, Profile] | None:
    """Two made-up options, given only by what sets them apart. None if no new pair turns up.

    Made up, because real options are few and their features go together. Drawn by lot and never
    twice, so that an answer that is held out is a fair test.
    """
    features = sorted(feature for feature in values if len(values[feature]) > 1)
    if not features:
        return None
    known = {_either_way(each.first, each.second) for each in asked}
    chance = random.Random(seed)
    fewest = 2 if len(features) > 2 else 1  # A single difference asks for no trade-off.
    for _ in range(_DRAWS):
        number = chance.randint(fewest, min(MOST_DIFFERENCES, len(features)))
        first, second = {}, {}
        for feature in chance.sample(features, number):
            first[feature], second[feature] = chance.sample(values[feature], 2)
        if _either_way(first, second) not in known:
            return first, second
    return None


def _either_way(*profiles: Profile) -> frozenset[frozenset[tuple[str, Value]]]:
    return frozenset(frozenset(profile.items()) for profile in profiles)
