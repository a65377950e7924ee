"""How well votes are predicted, and folds that test a model on each person's later votes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comfort.engine.learning.model import later_votes
from comfort.engine.learning.votes import Votes

FOLDS = ((0.4, 0.6), (0.55, 0.8), (0.7, 1.0))
"""Learn from this share of each person's votes, and predict those up to that share."""


class Scores(NamedTuple):
    accuracy: float
    macro_f1: float
    """Over the votes that were cast or predicted at least once."""


def confusion(answers: NDArray[Any], predictions: NDArray[Any]) -> NDArray[np.intp]:
    """Counts by answer (rows) and prediction (columns): warmer, no change, cooler."""
    return np.bincount((3 * answers + predictions + 4).astype(int), minlength=9).reshape(3, 3)


def score(answers: NDArray[Any], predictions: NDArray[Any]) -> Scores:
    counts = confusion(answers, predictions)
    right, named = counts.diagonal(), counts.sum(0) + counts.sum(1)
    f1 = 2 * right[named > 0] / named[named > 0]
    return Scores(float(right.sum() / counts.sum()), float(f1.mean()))


def folds(votes: Votes) -> Iterator[tuple[Votes, Votes]]:
    """Earlier votes and the ones after them. Shuffled folds would let a model see the future."""
    earlier = later_votes(votes.person[::-1])[::-1]
    share = (earlier + 1) / (earlier + 1 + later_votes(votes.person))
    for learn, until in FOLDS:
        yield votes[share <= learn], votes[(share > learn) & (share <= until)]
