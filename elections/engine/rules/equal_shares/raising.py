"""add1: raise every share, step by step, for as long as the winners stay within the budget."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.result import Step
from elections.engine.rules.equal_shares.bounds import Bounds
from elections.engine.rules.equal_shares.ledger import Trace, contenders, spend_shares
from elections.engine.turns import follow, winners_of

type Pair = tuple[int, int]

# How many proved stretches in a row before a longer one is tried. Where even two shares at once
# keep failing, as in a large city, the wait grows.
LEAST_PATIENCE, MOST_PATIENCE = 3, 24


def won_by_order(problem: Problem, steps: tuple[Step, ...]) -> set[Pair]:
    """Pairs (a, b) where a went ahead of b by the tie order, and that changed b's lot."""
    position = problem.profile.positions
    later = {(step.stage, step.option, step.value): step.outcome for step in steps}
    return {
        (position[step.option], position[rival])
        for step in steps
        for rival in step.tied
        if later.get((step.stage, rival, step.value)) != step.outcome
    }


class Raising:
    """Winners at a higher share need not include those at a lower one, so no share is passed
    over unless it is proved to change nothing."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        method, even_share = problem.method, problem.budget / problem.profile.voters
        # A seat has no currency unit: there, a step hands out one more seat in all.
        unit = mpq(1, problem.profile.voters) if method.for_seats else mpq(1)
        self.step = unit if method.step is None else mpq(method.step)
        self.start = even_share // self.step * self.step
        self._bounds = Bounds(problem)
        self._pairs: set[Pair] = set()
        self._is_complete = cache(self._check_complete)

    def share(self, raises: int) -> Rational:
        return self.start + raises * self.step

    def last_run(self) -> tuple[Rational, tuple[int, ...]]:
        """The share that stands, and the winners at it."""
        kept: tuple[int, ...] = ()
        for raises, winners in self._changes():
            if self.problem.left(winners) < 0:
                return self.share(raises - 1), kept
            if self._is_complete(frozenset(winners)):
                return self.share(raises), winners
            kept = winners
        raise AssertionError("a high enough share funds everything")

    def won_by_order(self) -> set[Pair]:
        return self._pairs | {(a, b) for a, b in np.argwhere(self._bounds.ahead_of).tolist()}

    def _check_complete(self, winners: frozenset[int]) -> bool:
        problem, left = self.problem, self.problem.left(winners)

        def is_open(option: int) -> bool:
            return option not in winners and not problem.blocked(winners, option)

        if not any(map(is_open, contenders(problem))):
            return True
        return problem.method.stop_early and not any(
            problem.costs[c] <= left and is_open(c) for c in problem.eligible
        )

    def _changes(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Each number of raises at which the winners may differ from the one before."""
        raises, stride, proved, doubts, patience = 0, 1, 0, 0, LEAST_PATIENCE
        while True:
            self.problem.deadline.check()
            winners = self._bounds.winners(self.share(raises), self.share(raises + stride - 1))
            if winners is not None:
                yield raises, winners
                raises, proved, doubts = raises + stride, proved + 1, 0
                if stride > 2:
                    patience = LEAST_PATIENCE
                if proved >= patience:
                    stride *= 2
            elif stride > 1:
                if stride == 2:
                    patience = min(2 * patience, MOST_PATIENCE)
                stride, proved = stride // 2, 0
            else:
                steps, trace = self._exact_run(raises)
                self._pairs |= won_by_order(self.problem, steps)
                yield raises, winners_of(self.problem, steps)
                # One doubt is chance; more is a tie that may last for thousands of steps.
                raises = self._end_of_trace(raises, trace) if doubts else raises + 1
                proved, doubts = 0, doubts + 1

    def _exact_run(self, raises: int) -> tuple[tuple[Step, ...], Trace]:
        trace: Trace = []
        turn = spend_shares(self.problem, self.share(raises), trace=trace)
        return follow(self.problem, turn), trace

    def _end_of_trace(self, raises: int, trace: Trace) -> int:
        reach = 0
        while self._exact_run(raises + 2 * reach + 1)[1] == trace:
            reach = 2 * reach + 1
        return raises + reach + 1
