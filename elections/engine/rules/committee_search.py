"""Branch and bound over committees, for scores that add up voter by voter.

Bounds are floats with a safety margin, and only ever discard; every score that is compared or
reported is exact.
"""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.profile import Integers
from elections.engine.rules.committee_bound import Floats, among, lowest_bound

type Committee = frozenset[int]

NOBODY: Committee = frozenset()
# As a part of the highest possible score; far above the error of summing ten million floats.
MARGIN = 1e-8
PRICE_ROUNDS = 10
FIRST_PRICE_ROUNDS = 150


class CommitteeSearch:
    def __init__(self, problem: Problem, gain: Callable[[int], Rational]) -> None:
        self.problem, self.profile = problem, problem.profile
        self.seats = min(int(problem.budget), len(problem.eligible))
        self._totals = [mpq(0)]
        for nth in range(1, self.seats + 1):
            self._totals.append(self._totals[-1] + gain(nth))
        self._grain = mpq(1, math.lcm(*(int(total.denominator) for total in self._totals)))
        self._gains = np.array([float(gain(nth)) for nth in range(1, self.seats + 2)])
        self._weights = self.profile.ballots.weights.astype(float)
        self._margin = MARGIN * self.profile.voters * max(self.seats, 1)
        self._supporters = [self.profile.support.of(c)[0] for c in range(len(problem.ids))]
        clones: dict[bytes, set[int]] = {}
        self._clones = [clones.setdefault(rows.tobytes(), set()) for rows in self._supporters]
        for option, group in enumerate(self._clones):
            group.add(option)
        self._first_prices: Floats | None = None

    def score(self, committee: Committee) -> Rational:
        voters = np.bincount(self._among(committee), self._weights).tolist()
        return sum((int(n) * total for n, total in zip(voters, self._totals, strict=False)), mpq(0))

    def best(
        self, members: Committee = NOBODY, out: Committee = NOBODY, near: Committee = NOBODY
    ) -> Committee:
        """A committee with the highest score of those that hold `members` and none of `out`.

        Where one change to `near` does as well as any, that is the one.
        """
        start = (near - out) | members
        fitting = (
            [start - {c} for c in sorted(start - members)] if len(start) > self.seats else [start]
        )
        best = max((self._filled(committee, out) for committee in fitting), key=self.score)
        target = self.score(best) + self._grain
        improvements = self._search(members, out, lambda: target, skip_clones=True)
        for better in improvements:
            best, target = better, self.score(better) + self._grain
        return best

    def reaching(self, score: Rational) -> Iterator[Committee]:
        return self._search(NOBODY, NOBODY, lambda: score, skip_clones=False)

    def one_reaching(self, score: Rational, members: Committee, out: Committee) -> Committee | None:
        return next(self._search(members, out, lambda: score, skip_clones=True), None)

    def first_as_good_as(self, committee: Committee) -> Committee:
        """Of the committees that score as much, the first in tie order."""
        score, members, out = self.score(committee), NOBODY, NOBODY
        for option in self.problem.eligible:
            if len(members) == self.seats:
                break
            if option not in committee:
                committee = self.one_reaching(score, members | {option}, out) or committee
            if option in committee:
                members |= {option}
            else:
                out |= {option}
        return committee

    def _among(self, options: Committee) -> Integers:
        return among(self.profile.support, _array(options), len(self._weights))

    def _filled(self, members: Committee, out: Committee) -> Committee:
        while len(members) < self.seats:
            self.problem.deadline.check()
            worth = self._gains[self._among(members)] * self._weights
            others = [c for c in self.problem.eligible if c not in members and c not in out]
            members |= {max(others, key=lambda c: worth[self._supporters[c]].sum())}
        return members

    def _search(
        self,
        members: Committee,
        out: Committee,
        target: Callable[[], Rational],
        *,
        skip_clones: bool,
    ) -> Iterator[Committee]:
        """Committees that reach the target, which the caller may raise along the way."""
        free = [c for c in self.problem.eligible if c not in members and c not in out]
        stack = [(members, free, self._first_prices)]
        while stack:
            self.problem.deadline.check()
            members, free, prices = stack.pop()
            seats = self.seats - len(members)
            if not 0 < seats < len(free):
                committee = members.union(free if seats else ())
                if len(committee) == self.seats and self.score(committee) >= target():
                    yield committee
                continue
            needed = float(target()) - self._margin
            bound, takings, prices = self._bound(members, free, prices, needed)
            if self._first_prices is None:
                self._first_prices = prices
            slack = bound - needed
            if slack < 0:
                continue
            ranked = sorted(zip(takings.tolist(), free, strict=True), key=lambda pair: -pair[0])
            last_in, first_out = ranked[seats - 1][0], ranked[seats][0]
            forced = {c for taken, c in ranked[:seats] if taken - first_out > slack}
            free = [c for taken, c in ranked if last_in - taken <= slack and c not in forced]
            if forced:
                stack.append((members | forced, free, prices))
                continue
            option, *rest = free
            alike = self._clones[option] if skip_clones else ()
            stack.append((members, [c for c in rest if c not in alike], prices))
            stack.append((members | {option}, rest, prices))

    def _bound(
        self, members: Committee, free: list[int], prices: Floats | None, needed: float
    ) -> tuple[float, Floats, Floats]:
        seats = self.seats - len(members)
        rounds = FIRST_PRICE_ROUNDS if prices is None else PRICE_ROUNDS
        if prices is None or seats == 1:
            # For the last seat, what a winner would add is the best price there is.
            prices = self._gains[self._among(members)]
        return lowest_bound(
            self.profile.support,
            self._weights,
            self._gains,
            _array(members),
            _array(free),
            seats,
            prices,
            needed,
            1 if seats == 1 else rounds,
        )


def _array(options: Iterable[int]) -> Integers:
    return np.fromiter(options, np.int64)
