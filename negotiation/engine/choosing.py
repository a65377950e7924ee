"""One choice for many. Each person's scores are divided by their highest, so all count alike."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from foundation.messages import InputError, _
from foundation.privacy import SMALLEST_GROUP

type Scores = Sequence[Sequence[int]]
"""For each person, a whole number from 0 up for each option."""
type Merit = tuple[Fraction | int, ...]


def _greatest_sum(utilities: list[Fraction]) -> Merit:
    return (sum(utilities),)


def _nash(utilities: list[Fraction]) -> Merit:
    served = [utility for utility in utilities if utility]
    return len(served), math.prod(served)


def _leximin(utilities: list[Fraction]) -> Merit:
    return tuple(sorted(utilities))


RULES: dict[str, Callable[[list[Fraction]], Merit]] = {
    "greatest_sum": _greatest_sum,
    "nash": _nash,
    "leximin": _leximin,
}


@dataclass(frozen=True)
class Choice:
    option: int
    tied: bool


def check_scores(scores: Scores) -> None:
    if not scores or len({len(row) for row in scores}) != 1:
        raise InputError(_("Everybody must give a number to every item on the list."))
    if any(score < 0 for row in scores for score in row):
        raise InputError(_("A number cannot be below 0."))
    if not all(any(row) for row in scores):
        raise InputError(_("Every number is 0. Give more than 0 to at least one item."))


def choose(scores: Scores, rule: str = "greatest_sum", seed: int | str = 0) -> Choice:
    """The best option by the rule, in exact fractions. A tie is drawn by lot."""
    check_scores(scores)
    highest = [max(row) for row in scores]
    merits = [
        RULES[rule]([Fraction(score, top) for score, top in zip(column, highest, strict=True)])
        for column in zip(*scores, strict=True)
    ]
    greatest = max(merits)
    best = [option for option, merit in enumerate(merits) if merit == greatest]
    return Choice(random.Random(seed).choice(best), len(best) > 1)


def most_would_lose(others: Scores, proposed: int, instead: int) -> bool | None:
    """Whether over half of the others prefer the proposal. None where too few to hide in."""
    if len(others) < 2 * SMALLEST_GROUP:
        return None
    return 2 * sum(row[instead] < row[proposed] for row in others) > len(others)
