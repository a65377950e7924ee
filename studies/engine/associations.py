"""How measures go together. NaN stands for a missing value, and only whole rows are used."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from studies.engine.differences import Interval

type Floats = NDArray[np.float64]

_STILL = 1e-9
# Above this, scipy no longer vouches for the test's p value.
_MOST_FOR_SHAPIRO = 5000


@dataclass(frozen=True)
class Correlation:
    """Pearson's, with a two-sided p and an interval of 95%. None where nothing varies."""

    n: int
    r: float | None = None
    p: float | None = None
    interval: Interval = None


@dataclass(frozen=True)
class Component:
    share: float
    """Of the variance."""
    loadings: tuple[float, ...]
    """Of unit length, and turned so that the largest is positive."""
    scores: Floats


def correlate(first: ArrayLike, second: ArrayLike) -> Correlation:
    table = _whole(first, second)
    if len(table) < 4 or np.ptp(table, axis=0).min() < _STILL:
        return Correlation(len(table))
    test = stats.pearsonr(*table.T)
    low, high = map(float, test.confidence_interval())
    return Correlation(len(table), float(test.statistic), float(test.pvalue), (low, high))


def normality(values: ArrayLike) -> float | None:
    """The p value of Shapiro and Wilk's test."""
    sample = _whole(values)[:, 0]
    if not 3 <= len(sample) <= _MOST_FOR_SHAPIRO or np.ptp(sample) < _STILL:
        return None
    return float(stats.shapiro(sample).pvalue)


def adjusted_r_squared(outcome: ArrayLike, *predictors: ArrayLike) -> float | None:
    """Of least squares with an intercept. A predictor that adds nothing new costs nothing."""
    table = _whole(outcome, *predictors)
    if len(table) < len(predictors) + 2 or np.ptp(table[:, 0]) < _STILL:
        return None
    table = table - table.mean(axis=0)
    y, x = table[:, 0], table[:, 1:][:, np.ptp(table[:, 1:], axis=0) >= _STILL]
    slopes, _sums, rank, _values = np.linalg.lstsq(x, y)
    unexplained = ((y - x @ slopes) ** 2).sum() / (y**2).sum()
    return float(1 - unexplained * (len(y) - 1) / (len(y) - 1 - rank))


def components(table: Floats) -> list[Component]:
    """Of the covariance of whole columns in one unit, largest first. None that is all noughts."""
    if len(table) <= table.shape[1] or not table.size:
        return []
    centred = table - table.mean(axis=0)
    _left, sizes, axes = np.linalg.svd(centred, full_matrices=False)
    found = []
    for size, axis in zip(sizes, axes, strict=True):
        if size > _STILL * max(1, sizes[0]):
            turned = axis * np.sign(axis[abs(axis).argmax()])
            share = float(size**2 / (sizes**2).sum())
            found.append(Component(share, tuple(turned.tolist()), centred @ turned))
    return found


def _whole(*columns: ArrayLike) -> Floats:
    table = np.column_stack([np.asarray(column, float) for column in columns])
    return table[~np.isnan(table).any(axis=1)]
