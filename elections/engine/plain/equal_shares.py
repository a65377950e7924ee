"""Equal Shares by its definition, with voters grouped by the money that they have left."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.plain.bracketing import Bracket
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import most_votes, phragmen

# A share of this many steps or more moves so little with each that ranges are worth trying.
FINE = 2000


class Run(NamedTuple):
    winners: list[str]
    money: list[Rational]
    """What each ballot has left."""
    shape: list[tuple[str, int, int]]
    """Each price that was worked out: the option, its voters with money, and those who pay it."""


class Spender:
    def __init__(self, election: Election) -> None:
        self.election = election
        self.options = [c for c in election.options if election.votes[c] and election.cost[c]]
        supporters = election.supporters
        self.ballots = {c: np.array([*supporters[c]]) for c in self.options}
        self.points = {c: np.array([*supporters[c].values()]) for c in self.options}
        self.weights = np.array(election.weights, np.int64)

    def run(self, share: Rational) -> Run:
        election = self.election
        amounts, purse = [mpq(0), mpq(share)], np.ones(len(self.weights), np.int64)
        winners: list[str] = []
        shape = []

        def groups(option: str) -> tuple[list[tuple[Rational, int, int]], np.ndarray]:
            """Its supporters as (money, points, voters), and which group each ballot is in."""
            base = int(self.points[option].max()) + 1
            keys = purse[self.ballots[option]] * base + self.points[option]
            distinct, group_of = np.unique(keys, return_inverse=True)
            sizes = np.bincount(group_of, self.weights[self.ballots[option]]).tolist()
            pairs = zip(distinct.tolist(), sizes, strict=True)
            return [(amounts[key // base], key % base, int(n)) for key, n in pairs], group_of

        def price(option: str) -> Rational | None:
            election.deadline.check()
            payers = [group for group in groups(option)[0] if group[0] > 0]
            payers.sort(key=lambda group: group[0] if group[1] == 1 else group[0] / group[1])
            needed, stake = election.cost[option], sum(points * n for _m, points, n in payers)
            with_money = paying = sum(n for _money, _points, n in payers)
            for money, points, voters in payers:
                if money * stake >= needed * points:
                    shape.append((option, with_money, paying))
                    return needed / stake / election.cost[option]
                needed -= money * voters
                stake, paying = stake - points * voters, paying - voters
            shape.append((option, 0, 0))
            return None

        # Prices only rise, so an option whose last price is above the best needs no new one.
        prices = {option: mpq(1, election.score[option]) for option in self.options}
        while prices := {c: p for c, p in prices.items() if election.may_join(winners, c)}:
            current = set()
            while prices and (best := min(prices, key=prices.__getitem__)) not in current:
                current.add(best)
                if (new_price := price(best)) is None:
                    del prices[best]
                else:
                    prices[best] = new_price
            if not prices:
                break
            winners.append(best)
            payment = prices[best] * election.cost[best]
            payers, group_of = groups(best)
            remains = [money - payment * points for money, points, _voters in payers]
            places = [len(amounts) + i if rest > 0 else 0 for i, rest in enumerate(remains)]
            purse[self.ballots[best]] = np.array(places)[group_of]
            amounts += remains
        return Run(winners, [amounts[place] for place in purse.tolist()], shape)


def completed(election: Election) -> list[str]:
    method, voters = election.method, sum(election.weights)
    spender, completion = Spender(election), method.completion_used
    if completion in ("add1", "add1u") and voters:
        winners = _add1(spender, voters)
    else:
        winners, money, _shape = spender.run(election.budget / max(voters, 1))
        if completion == "phragmen":
            winners = phragmen(election, winners, [-amount for amount in money])
    if completion == "add1u":
        winners = most_votes(election, winners)
    if method.comparison:
        greedy = most_votes(election)
        ours, theirs = election.winners_per_ballot(winners), election.winners_per_ballot(greedy)
        ballots = zip(ours, theirs, election.weights, strict=True)
        if sum(weight * ((b > a) - (a > b)) for a, b, weight in ballots) > 0:
            return greedy
    return winners


def _add1(spender: Spender, voters: int) -> list[str]:
    election, kept = spender.election, []
    for winners in _rising_shares(spender, voters):
        left = election.left(winners)
        if left < 0:
            break
        kept = winners
        rest = list(filter(partial(election.may_join, winners), election.options))
        if not any(c in spender.options for c in rest):
            break
        if election.method.stop_early and all(election.cost[c] > left for c in rest):
            break
    return kept


def _rising_shares(spender: Spender, voters: int) -> Iterator[list[str]]:
    """Between two shares whose runs have the same shape all amounts are linear, and so every
    comparison comes out the same: those shares are passed over."""
    method = spender.election.method
    step = mpq(method.step or (1 if method.seats is None else mpq(1, voters)))

    @lru_cache(maxsize=2)
    def run(steps: int) -> Run:
        return spender.run(steps * step)

    steps = int(spender.election.budget / voters // step)
    bracket, width = Bracket(spender.election, spender.options), 1
    while True:
        if steps >= FINE:
            if (sure := bracket.winners(steps * step, (steps + width - 1) * step)) is not None:
                yield sure
                steps, width = steps + width, width + width // 4 + 1
                continue
            if width > 1:
                width //= 2
                continue
        winners, _money, shape = run(steps)
        yield winners
        ahead = 1
        while run(steps + ahead).shape == shape and run(steps + ahead).winners == winners:
            ahead *= 2
        steps += ahead // 2 + 1
