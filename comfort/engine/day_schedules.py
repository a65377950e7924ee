"""The whole days that people rank, for those who know a good day better than a number."""

from collections.abc import Mapping, Sequence

PARTS = {"morning": range(12), "afternoon": range(12, 17), "evening": range(17, 24)}
SCHEDULES = {
    "cool": (20.0, 20.0, 20.0),
    "mild": (22.0, 22.0, 22.0),
    "warm": (24.0, 24.0, 24.0),
    "warm_start": (23.0, 21.0, 21.0),
    "cool_start": (21.0, 23.0, 23.0),
}
"""°C in each of the parts."""


def wishes(temperatures: Mapping[str, float], ranking: Sequence[str]) -> dict[str, float]:
    """°C by part of the day: what was stated, or else a mean of the ranked days.

    Each place in the ranking counts a quarter as much as the one before, so the mean is always
    nearer to the first choice than to another steady day.
    """
    ranked = [SCHEDULES[name] for name in ranking if name in SCHEDULES]
    if not ranked:
        return dict(temperatures)
    weights = [4.0**-place for place in range(len(ranked))]
    means = {
        part: sum(w * day[index] for w, day in zip(weights, ranked, strict=True)) / sum(weights)
        for index, part in enumerate(PARTS)
    }
    return means | dict(temperatures)
