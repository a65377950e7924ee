"""Two samples compared by their means and by their ranks. Tests are two-sided.

Every estimate is of the second sample minus the first, and every interval is of 95%.
"""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats
from statsmodels.stats.nonparametric import rank_compare_2indep

type Interval = tuple[float, float] | None

# 0.3 − 0.1 and 0.4 − 0.2 are a tie, though they are different floats.
_DECIMALS = 10


@dataclass(frozen=True)
class MeanTest:
    estimate: float
    interval: Interval
    t: float
    df: float
    p: float
    effect: float
    """Cohen's d: over the root of the mean variance or, if paired, the SD of the differences."""
    effect_interval: Interval


@dataclass(frozen=True)
class RankTest:
    statistic: float
    """Mann and Whitney's U of the second sample, or Wilcoxon's smaller sum of ranks."""
    p: float
    effect: float
    """The rank-biserial correlation."""
    effect_interval: Interval


@dataclass(frozen=True)
class Difference:
    """A test is None where there are too few values, or they do not vary."""

    is_paired: bool
    sizes: tuple[int, int]
    means: MeanTest | None = None
    ranks: RankTest | None = None


def independent(first: ArrayLike, second: ArrayLike) -> Difference:
    """Welch's t test, and Mann and Whitney's. NaN stands for a missing value."""
    a, b = _tidy(first), _tidy(second)
    n, m = sizes = len(a), len(b)
    if min(sizes) < 2 or np.ptp(np.concatenate([a, b])) == 0:
        return Difference(False, sizes)
    means = None
    if np.ptp(a) or np.ptp(b):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Precision loss")  # One constant sample is fine.
            test = stats.ttest_ind(b, a, equal_var=False)
        s, z = a.var(ddof=1), b.var(ddof=1)
        means = _means(test, b.mean() - a.mean(), math.sqrt((s / n + z / m) / ((s + z) / 2)))
    ranked = stats.mannwhitneyu(b, a)
    effect, error = 2 * ranked.statistic / n / m - 1, 0.0
    if abs(effect) < 1:  # Brunner and Munzel's variance holds where the spreads differ, too.
        error = 2 * math.sqrt(rank_compare_2indep(b, a).var_prob)
    return Difference(False, sizes, means, _ranks(ranked, effect, error))


def paired(first: ArrayLike, second: ArrayLike) -> Difference:
    """The paired t test, and Wilcoxon's, on the pairs that are whole."""
    changes = _tidy(np.asarray(second, float) - np.asarray(first, float))
    size, moved = len(changes), changes[changes != 0]
    if size < 2 or not len(moved):
        return Difference(True, (size, size))
    means = None
    if np.ptp(changes):
        means = _means(stats.ttest_1samp(changes, 0), changes.mean(), 1 / math.sqrt(size))
    n = len(moved)
    total = n * (n + 1) / 2
    effect = (np.sign(moved) * stats.rankdata(abs(moved))).sum() / total
    # The effect is the mean sign of the sums of two changes, so it has a U-statistic's variance.
    ordered = np.sort(moved)
    signs = 1 - (ordered.searchsorted(-moved) + ordered.searchsorted(-moved, "right")) / n
    error = 2 * signs.std(ddof=1) / math.sqrt(n) if n > 1 else 0
    return Difference(True, (size, size), means, _ranks(stats.wilcoxon(moved), effect, error))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """A test that could not be run still counts as one of the family."""
    # Not statsmodels' `multipletests`, which runs a full garbage collection at every call.
    given = np.array([1.0 if p is None else p for p in p_values], float)
    order, corrected = np.argsort(given), np.empty(len(given))
    corrected[order] = np.maximum.accumulate(given[order] * np.arange(len(given), 0, -1)).clip(
        max=1
    )
    return [None if p is None else float(q) for p, q in zip(p_values, corrected, strict=True)]


def _tidy(values: ArrayLike) -> NDArray[np.float64]:
    sample = np.asarray(values, float)
    return sample[~np.isnan(sample)].round(_DECIMALS)


def _means(test: Any, estimate: float, effect_per_t: float) -> MeanTest:
    t, df = float(test.statistic), float(test.df)
    # The non-centralities under which this t would lie at either end of its distribution.
    low, high = special.nctdtrinc(df, [0.975, 0.025], t) * effect_per_t
    return MeanTest(
        estimate=float(estimate),
        interval=_interval(*test.confidence_interval()),
        t=t,
        df=df,
        p=float(test.pvalue),
        effect=t * effect_per_t,
        effect_interval=_interval(low, high),
    )


def _ranks(test: Any, effect: float, error: float) -> RankTest:
    """The interval is made on the scale of Fisher's z, which keeps it between −1 and 1."""
    interval = None
    if abs(effect) < 1 and error:
        ends = stats.norm.interval(0.95, math.atanh(effect), error / (1 - effect**2))
        interval = _interval(*np.tanh(ends))
    return RankTest(float(test.statistic), float(test.pvalue), float(effect), interval)


def _interval(low: float, high: float) -> Interval:
    return (float(low), float(high)) if math.isfinite(low + high) else None
