"""Sequential PAV: each seat goes to the candidate who adds most to the PAV score."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.result import Count
from elections.engine.turns import Move, Turn, count_turns, every_result, lowest, without


def count(problem: Problem) -> Count:
    return count_turns(problem, _first_turn(problem))


def all_results(problem: Problem) -> Iterator[frozenset[int]]:
    return every_result(problem, _first_turn(problem))


def gain(problem: Problem, winners_on_ballot: np.ndarray, option: int) -> Rational:
    rows, _points, weights = problem.profile.support.of(option)
    voters = np.bincount(winners_on_ballot[rows], weights).tolist()
    return sum((mpq(int(n), have + 1) for have, n in enumerate(voters)), mpq(0))


def _first_turn(problem: Problem) -> Turn:
    def turn(chosen: tuple[int, ...], bounds: dict[int, Rational]) -> list[Move]:
        if problem.left(chosen) == 0:
            return []
        have = problem.profile.chosen_among(problem.named(chosen))
        level, bounds = lowest(bounds, lambda option: -gain(problem, have, option), problem)
        return [
            Move("seq-pav", c, "won", -bounds[c], partial(turn, (*chosen, c), without(bounds, c)))
            for c in level
        ]

    return partial(turn, (), {c: -problem.profile.votes[c] for c in problem.eligible})
