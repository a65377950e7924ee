"""One sample described, and the reliability of a scale. NaN stands for a missing value."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from foundation.intervals import margin
from studies.engine.differences import Interval


@dataclass(frozen=True)
class Summary:
    n: int
    mean: float | None = None
    median: float | None = None
    least: float | None = None
    most: float | None = None
    sd: float | None = None
    interval: Interval = None
    """95%, of the mean."""


def summarise(values: ArrayLike) -> Summary:
    sample = np.asarray(values, float)
    sample = sample[~np.isnan(sample)]
    if not (n := len(sample)):
        return Summary(0)
    mean, sd, interval = float(sample.mean()), None, None
    if n > 1:
        sd = float(sample.std(ddof=1))
        half = margin(sd, n)
        interval = mean - half, mean + half
    least, median, most = map(float, np.quantile(sample, [0, 0.5, 1]))
    return Summary(n, mean, median, least, most, sd, interval)


@dataclass(frozen=True)
class Item:
    with_rest: float | None
    """Its correlation with the sum of the other items."""
    alpha_without: float | None


@dataclass(frozen=True)
class Reliability:
    n: int
    alpha: float | None = None
    interval: Interval = None
    """Feldt's, of 95%."""
    items: tuple[Item, ...] = ()


def reliability(answers: ArrayLike) -> Reliability:
    """Cronbach's alpha over the rows that are whole. Reversed items come already turned round."""
    table = np.asarray(answers, float)
    table = table[~np.isnan(table).any(axis=1)]
    n, k = table.shape
    if n < 3:
        return Reliability(n)
    total, variances = table.sum(axis=1), table.var(axis=0, ddof=1)
    if (alpha := _alpha(variances, total)) is None:
        return Reliability(n)
    low, high = 1 - (1 - alpha) * stats.f.ppf([0.975, 0.025], n - 1, (n - 1) * (k - 1))
    items = []
    for index, item in enumerate(table.T):
        rest = total - item
        with_rest = float(np.corrcoef(item, rest)[0, 1]) if _varies(item) & _varies(rest) else None
        items.append(Item(with_rest, _alpha(np.delete(variances, index), rest)))
    return Reliability(n, alpha, (float(low), float(high)), tuple(items))


def _varies(values: NDArray[np.float64]) -> bool:
    return bool(np.ptp(values) > 1e-10)


def _alpha(variances: NDArray[np.float64], total: NDArray[np.float64]) -> float | None:
    k = len(variances)
    if k < 2 or not _varies(total):
        return None
    return float(k / (k - 1) * (1 - variances.sum() / total.var(ddof=1)))
