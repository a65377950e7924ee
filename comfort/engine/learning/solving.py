"""The most probable coefficients of an adjacent-category logit with normal priors.

Against "no change", the log odds of "cooler" are `warmth - ease`, and of "warmer" `-warmth - ease`.
Both are sums of terms, so the log posterior is concave and has one maximum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comfort.engine.learning.votes import Floats

MOST_STEPS = 60


@dataclass(frozen=True)
class Term:
    """A family of `size` coefficients. Each vote adds its `value` times the one at its `index`."""

    spread: float | Floats
    value: float | Floats = 1.0
    index: int | NDArray[np.intp] = 0
    size: int = 1
    mean: float = 0.0
    is_ease: bool = False


def chances_from(warmth: Floats, ease: Floats) -> Floats:
    """Of warmer, no change and cooler, along a new last axis."""
    top = np.maximum(np.abs(warmth), ease)
    odds = np.stack([np.exp(-warmth - top), np.exp(ease - top), np.exp(warmth - top)], axis=-1)
    return np.asarray(odds / (odds[..., :1] + odds[..., 1:2] + odds[..., 2:]))


def solve(terms: Sequence[Term], preference: NDArray[np.int64], weight: Floats) -> list[Floats]:
    """Each term's coefficients, by Newton's method with halved steps."""
    ends = np.cumsum([term.size for term in terms])
    mean = np.concatenate([np.full(term.size, term.mean) for term in terms])
    if not len(preference):
        return np.split(mean, ends[:-1])
    from scipy import sparse
    from scipy.sparse.linalg import cg

    count = len(preference)
    precision = np.concatenate([np.broadcast_to(t.spread, t.size) ** -2.0 for t in terms])

    def design(is_ease: bool) -> Any:
        own = [
            (t, end - t.size) for t, end in zip(terms, ends, strict=True) if t.is_ease == is_ease
        ]
        values = np.column_stack([np.broadcast_to(t.value, count) for t, _ in own])
        columns = np.column_stack([np.broadcast_to(t.index + at, count) for t, at in own])
        starts = np.arange(count + 1) * len(own)
        return sparse.csr_array((values.ravel(), columns.ravel(), starts), (count, len(mean)))

    def scaled(matrix: Any, by: Floats) -> Any:
        values = (matrix.data.reshape(count, -1) * by[:, None]).ravel()
        return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)

    warmth, ease = design(False), design(True)
    by_warmth, by_ease = warmth.T.tocsr(), ease.T.tocsr()
    is_content, rows = preference == 0, np.arange(count)

    def judge(point: Floats) -> tuple[float, Floats]:
        chances = chances_from(warmth @ point, ease @ point)
        surprise = -weight @ np.log(np.maximum(chances[rows, preference + 1], 1e-300))
        return float(surprise + precision @ (point - mean) ** 2 / 2), chances

    point = mean
    loss, chances = judge(point)
    for _ in range(MOST_STEPS):
        warmer, content, cooler = chances.T
        lean = cooler - warmer
        uphill = (
            by_warmth @ (weight * (preference - lean))
            + by_ease @ (weight * (is_content - content))
            - precision * (point - mean)
        )
        mixed = by_warmth @ scaled(ease, -weight * lean * content)
        curvature = (
            by_warmth @ scaled(warmth, weight * (1 - content - lean**2))
            + by_ease @ scaled(ease, weight * content * (1 - content))
            + mixed
            + mixed.T
            + sparse.diags_array(precision)
        )
        step, _ = cg(curvature, uphill, rtol=1e-4, M=sparse.diags_array(1 / curvature.diagonal()))
        gain = uphill @ step
        while (trial := judge(point + step))[0] > loss and np.abs(step).max() > 1e-10:
            step /= 2
        point, (loss, chances) = point + step, trial
        if gain < 1e-3:
            break
    return np.split(point, ends[:-1])
