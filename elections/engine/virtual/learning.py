"""A Bradley-Terry model: the log odds of preferring an option are its lead in a linear score."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from elections.engine.virtual.pairs import Comparison, Profile
from elections.engine.virtual.voting import EQUAL_WITHIN, score, terms

type Array = NDArray[np.float64]

PRIOR_SD = 2.0
"""Of the log odds that a category is worth, or a number from its least to its most."""
FOLDS = 10
_CLEAR_AT_SD = 1.645  # A chance of 95% that the lead points the right way.
_LUCK = 0.05


@dataclass(frozen=True)
class Model:
    weights: dict[str, float]
    covariance: Array
    """Of the weights, in their order, by Laplace's approximation."""

    def lead(self, first: Profile, second: Profile) -> float:
        return score(self.weights, first) - score(self.weights, second)

    def is_clear(self, first: Profile, second: Profile) -> bool:
        """Whether the answers leave little doubt about which of the two is preferred."""
        gap = _differences([Comparison(first, second, 1)], list(self.weights))[0]
        return bool(self.lead(first, second) ** 2 > _CLEAR_AT_SD**2 * (gap @ self.covariance @ gap))


@dataclass(frozen=True)
class Trial:
    """How a model did on answers that it had not been taught."""

    right: int
    tested: int

    @property
    def beats_a_coin(self) -> bool:
        as_good = sum(comb(self.tested, hits) for hits in range(self.right, self.tested + 1))
        return bool(as_good < _LUCK * 2**self.tested)


def learn(comparisons: Sequence[Comparison]) -> Model:
    """The most probable weights. They depend on the answers alone, and not on any unit."""
    from scipy.optimize import minimize
    from scipy.special import expit

    spans = _spans(comparisons)
    if not spans:
        return Model({}, np.zeros((0, 0)))
    span = np.array(list(spans.values()))
    gaps = _differences(comparisons, list(spans)) / span
    outcomes = np.array([each.for_first for each in comparisons])

    def loss(weights: Array) -> tuple[float, Array]:
        leads, pull = gaps @ weights, weights / PRIOR_SD**2
        value = np.logaddexp(0, leads).sum() - outcomes @ leads + weights @ pull / 2
        return value, gaps.T @ (expit(leads) - outcomes) + pull

    def curvature(weights: Array) -> Array:
        chances = expit(gaps @ weights)
        found: Array = (gaps.T * chances * (1 - chances)) @ gaps
        return found + np.eye(len(span)) / PRIOR_SD**2

    best = minimize(
        loss, np.zeros(len(span)), jac=True, hess=curvature, method="trust-exact", tol=1e-7
    ).x
    covariance = np.linalg.inv(curvature(best)) / np.outer(span, span)
    return Model(dict(zip(spans, (best / span).tolist(), strict=True)), covariance)


def hold_out(comparisons: Sequence[Comparison]) -> Trial:
    """Predict each tenth of the answers from the rest. Having no opinion counts as wrong."""
    right = tested = 0
    for fold in range(min(FOLDS, len(comparisons))):
        model = learn([each for at, each in enumerate(comparisons) if at % FOLDS != fold])
        for each in comparisons[fold::FOLDS]:
            if side := 2 * each.for_first - 1:
                tested += 1
                right += side * model.lead(each.first, each.second) > EQUAL_WITHIN
    return Trial(right, tested)


def _spans(comparisons: Sequence[Comparison]) -> dict[str, float]:
    """How far each term ranges. A category is only ever listed as 1, and so gets 1."""
    seen: dict[str, list[float]] = {}
    for each in comparisons:
        for name, amount in (*terms(each.first).items(), *terms(each.second).items()):
            seen.setdefault(name, []).append(amount)
    return {name: (max(seen[name]) - min(seen[name])) or 1 for name in sorted(seen)}


def _differences(comparisons: Sequence[Comparison], names: Sequence[str]) -> Array:
    columns = {name: at for at, name in enumerate(names)}
    gaps = np.zeros((len(comparisons), len(names)))
    for row, each in enumerate(comparisons):
        for sign, profile in ((1, each.first), (-1, each.second)):
            for name, amount in terms(profile).items():
                if name in columns:
                    gaps[row, columns[name]] += sign * amount
    return gaps
