"""From a model's weights to its approvals."""

from collections.abc import Mapping
from enum import StrEnum
from statistics import fmean

from elections.engine.virtual.pairs import Profile

type Weights = Mapping[str, float]
"""By term: the worth of one unit of a number, or of having a category."""

EQUAL_WITHIN = 1e-6
"""Scores this close differ only by how far the fit was taken."""


class Approves(StrEnum):
    ABOVE_AVERAGE = "above_average"
    BEST = "best"


def term(feature: str, category: str) -> str:
    return f"{feature}={category.casefold()}"


def terms(profile: Profile) -> dict[str, float]:
    return dict(
        (term(feature, value), 1.0) if isinstance(value, str) else (feature, float(value))
        for feature, value in profile.items()
    )


def score(weights: Weights, profile: Profile) -> float:
    """A category that was never compared counts as the average of those that were."""
    return sum(weights.get(name, 0) * amount for name, amount in terms(profile).items())


def approved[K](weights: Weights, options: Mapping[K, Profile], approves: Approves) -> list[K]:
    """Best first. None of them, if it cannot tell them apart."""
    scores = {key: score(weights, profile) for key, profile in options.items()}
    best = max(scores.values(), default=0)
    if best - min(scores.values(), default=0) <= EQUAL_WITHIN:
        return []
    bar = best - EQUAL_WITHIN
    if approves is Approves.ABOVE_AVERAGE:
        bar = min(bar, fmean(scores.values()) + EQUAL_WITHIN)
    return sorted((key for key in scores if scores[key] >= bar), key=lambda key: -scores[key])
