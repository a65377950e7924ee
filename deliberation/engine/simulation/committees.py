"""The four rules on one small poll: exact, with ties by lot, and quick enough to run millions.

The elections engine gives the same winners, but spends milliseconds on the steps and ties that
explain a real result.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from gmpy2 import mpq

from deliberation.engine.measures import Flags, Groups, represented
from deliberation.engine.simulation import kernels
from elections.engine.exact import Rational
from foundation.messages import InputError, _

type Lots = np.random.Generator
type Purses = list[tuple[Rational, int]]
"""Amounts of money, smallest first, each with the voters (as bits) who hold it."""

SEARCH_STEPS = 3_000_000
SECONDS_FOR_A_HARD_COUNT = 60


class Poll:
    def __init__(self, approvals: Flags, seats: int) -> None:
        self.approvals, self.seats = approvals, seats
        self.voters, self.options = approvals.shape

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.approvals, self.seats)

    @cached_property
    def most_represented(self) -> int:
        return represented(self.approvals, self._best_committee("cc", None))

    def av(self, lots: Lots) -> list[int]:
        tickets = lots.random((self.options,))
        order = np.lexsort((tickets, -self.approvals.sum(axis=0)))
        return [int(option) for option in order[: self.seats]]

    def cc(self, lots: Lots) -> list[int]:
        winners = self._best_committee("cc", lots)
        self.most_represented = represented(self.approvals, winners)
        return winners

    def pav(self, lots: Lots) -> list[int]:
        return self._best_committee("pav", lots)

    def mes(self, lots: Lots) -> list[int]:
        """Equal Shares, completed by sequential Phragmén from the money that is left."""
        backers = {c: self.groups.supporters[c] for c in lots.permutation(self.options).tolist()}
        purses = [(mpq(self.seats, self.voters), (1 << self.voters) - 1)]
        winners: list[int] = []
        for offer, may_borrow in ((_equal_price, False), (_waiting_time, True)):
            # Both offers only rise, so an old one that is above the best needs no renewing.
            offers = dict.fromkeys(backers, -math.inf)
            if not may_borrow:
                offers = {
                    c: mpq(1, votes)
                    for c, voters in backers.items()
                    if (votes := voters.bit_count()) * self.seats >= self.voters
                }
            while len(winners) < self.seats and offers:
                renewed = set()
                while (best := min(offers, key=offers.__getitem__)) not in renewed:
                    renewed.add(best)
                    offers[best] = offer(purses, backers[best])
                price = offers.pop(best)
                if price == math.inf and not may_borrow:
                    break
                winners.append(best)
                purses = _after_paying(purses, backers.pop(best), price, may_borrow)
        return winners

    @cached_property
    def _words(self) -> kernels.Integers:
        """A row of bits for each option's supporters, and a last one for everybody."""
        rows = [*self.groups.supporters, (1 << self.voters) - 1]
        shifts, mask = range(0, self.voters, kernels.WORD), (1 << kernels.WORD) - 1
        return np.array([[row >> shift & mask for shift in shifts] for row in rows], np.int64)

    def _best_committee(self, rule: str, lots: Lots | None) -> list[int]:
        seats, words = self.seats, self._words
        shares = range(1, seats + 1 if rule == "pav" else 2)
        worth = math.lcm(*shares) // np.array(shares, np.int64)
        ceiling = int(worth.sum()) * int(self.approvals.any(axis=1).sum())
        having = np.zeros((seats, len(worth), words.shape[1]), np.int64)
        offers = np.zeros((seats, 2, self.options), np.int64)
        path, standing = np.zeros((seats, 3), np.int64), np.zeros(self.options, np.int64)
        having[0, 0], offers[0, 0], path[0, 1] = words[-1], np.arange(self.options), self.options
        lot = 0 if lots is None else int(lots.integers(1, kernels.MODULUS))
        room = having, offers, path, standing
        if kernels.search_committees(words, worth, ceiling, lot, SEARCH_STEPS, *room) < 0:
            return self._by_the_elections_engine(rule, lots)
        elected = np.flatnonzero(standing == kernels.ELECTED).tolist()
        draw = np.flatnonzero(standing == kernels.IN_THE_DRAW)
        if lots is not None:
            lots.shuffle(draw)
        return [*elected, *draw[: seats - len(elected)].tolist()]

    def _by_the_elections_engine(self, rule: str, lots: Lots | None) -> list[int]:
        """Slower to start, but with far tighter bounds. Of tied committees, it takes the first
        in an order of the options that is drawn by lot."""
        from elections.engine.deadline import Deadline, OutOfTime
        from elections.engine.method import Method
        from elections.engine.problem import Problem
        from elections.engine.profile import Ballots, Option, Profile
        from elections.engine.rules.thiele import search_for

        ballots = Ballots.from_rows(self.approvals.sum(axis=1), self.approvals.nonzero()[1])
        profile = Profile(tuple(Option(str(c)) for c in range(self.options)), ballots)
        problem = Problem(profile, Method(rule, self.seats), Deadline(SECONDS_FOR_A_HARD_COUNT))
        if lots is not None:
            problem.eligible = lots.permutation(self.options).tolist()
        search = search_for(problem)
        try:
            best = search.best()
            return sorted(best if lots is None else search.first_as_good_as(best))
        except OutOfTime:
            raise InputError(
                _("The best winners are too hard to find exactly. Try fewer seats or options.")
            ) from None


COUNTS: dict[str, Callable[[Poll, Lots], list[int]]] = {
    "av": Poll.av,
    "cc": Poll.cc,
    "pav": Poll.pav,
    "mes": Poll.mes,
}


def most_represented(approvals: Flags, seats: int) -> int:
    """The most voters who can have a winner that they approve."""
    seats = min(seats, approvals.shape[1])
    return Poll(approvals, seats).most_represented if seats and len(approvals) else 0


def _equal_price(purses: Purses, voters: int) -> Rational:
    """The least that the voters must each pay for a seat, where the poorer pay all they have."""
    owed, paying = mpq(1), voters.bit_count()
    for money, holders in purses:
        if sharing := (holders & voters).bit_count():
            if money * paying >= owed:
                return owed / paying
            owed, paying = owed - money * sharing, paying - sharing
    return math.inf


def _waiting_time(purses: Purses, voters: int) -> Rational:
    """What everybody must have earned before these voters can buy a seat."""
    if not voters:
        return math.inf
    held = sum(money * (holders & voters).bit_count() for money, holders in purses)
    return (1 - held) / voters.bit_count()


def _after_paying(purses: Purses, voters: int, price: Rational, may_borrow: bool) -> Purses:
    """Under Phragmén, those who pay are left owing all that they have earned."""
    changed: dict[Rational, int] = {}
    for money, holders in purses:
        rest = -price if may_borrow else max(money - price, 0)
        for amount, people in ((money, holders & ~voters), (rest, holders & voters)):
            if people:
                changed[amount] = changed.get(amount, 0) | people
    return sorted(changed.items())
