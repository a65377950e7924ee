"""Sequential Phragmén: each round goes to the option that leaves its supporters least loaded."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.profile import Integers
from elections.engine.result import Count
from elections.engine.turns import Move, Turn, count_turns, every_result, finished, lowest, without


@dataclass(frozen=True)
class Loads:
    """Ballot `b` carries `levels[level_of[b]]`: few amounts, however many the voters."""

    problem: Problem
    level_of: Integers
    levels: tuple[Rational, ...]

    @classmethod
    def none(cls, problem: Problem) -> "Loads":
        return cls(problem, np.zeros(len(problem.profile.ballots), np.int64), (mpq(0),))

    def carried(self, option: int) -> Rational:
        """What this option's supporters carry between them."""
        rows, _points, weights = self.problem.profile.support.of(option)
        voters = np.bincount(self.level_of[rows], weights)
        held = np.flatnonzero(voters).tolist()
        return sum((int(voters[level]) * self.levels[level] for level in held), mpq(0))

    def if_chosen(self, option: int) -> Rational:
        votes = self.problem.profile.votes[option]
        return (self.problem.costs[option] + self.carried(option)) / votes if votes else math.inf

    def after(self, option: int, load: Rational) -> "Loads":
        level_of = self.level_of.copy()
        level_of[self.problem.profile.support.of(option)[0]] = len(self.levels)
        return Loads(self.problem, level_of, (*self.levels, load))


def count(problem: Problem) -> Count:
    return count_turns(problem, least_load(Loads.none(problem), (), problem.eligible))


def all_results(problem: Problem) -> Iterator[frozenset[int]]:
    return every_result(problem, least_load(Loads.none(problem), (), problem.eligible))


def least_load(loads: Loads, chosen: tuple[int, ...], options: Iterable[int]) -> Turn:
    """Add to `chosen` until the seats are full, or an option whose turn has come does not fit."""
    problem = loads.problem

    def turn(loads: Loads, chosen: tuple[int, ...], bounds: dict[int, Rational]) -> list[Move]:
        left = problem.left(chosen)
        if problem.method.for_seats and left == 0:
            return []
        level, bounds = lowest(
            bounds, lambda c: None if problem.blocked(chosen, c) else loads.if_chosen(c), problem
        )
        if not level:
            return []
        load = bounds[level[0]]
        value = None if load == math.inf else load
        for option in level:
            if problem.costs[option] > left:
                return [Move("phragmen", option, "no-room", value, finished)]

        def then(option: int) -> list[Move]:
            return turn(loads.after(option, load), (*chosen, option), without(bounds, option))

        return [Move("phragmen", option, "won", value, partial(then, option)) for option in level]

    possible = [c for c in options if c not in chosen and problem.costs[c] <= problem.budget]
    return partial(turn, loads, chosen, {c: loads.if_chosen(c) for c in possible})
