"""What it would have taken. A search only proposes a figure; recounts confirm it.

Each figure is tight: it wins, and one step short of it does not. To win means under the count's
own lot and also with the option drawn last, so that no figure rests on luck.
"""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Literal

from elections.engine import abcvoting_call
from elections.engine.counting import winners
from elections.engine.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTime
from elections.engine.method import Method
from elections.engine.profile import MAX_VOTERS, Profile
from elections.engine.rules import FURTHER_RULES
from explanations.engine.votes import changes

type Figure = Literal["extra_voters", "winning_cost", "concentrating"]

FIGURES: tuple[Figure, ...] = ("extra_voters", "winning_cost", "concentrating")
# Under these rules an option that wins still wins with more ballots of its own or a lower cost.
MONOTONE_RULES = ("av", "greedy", "pav", "cc", "seq-pav", "phragmen")
# Elsewhere a win can hide between two losses, so "none" is said only after this many more tries.
PROBES = 64


@dataclass(frozen=True)
class WhatIf:
    id: str
    extra_voters: int | None = None
    """This many more ballots for it alone, each giving it `points_each` points."""
    winning_cost: int | None = None
    concentrating: int | None = None
    """This many of its supporters dropping their other choices, those with most winners first."""
    points_each: int = 1
    proved: tuple[Figure, ...] = ()
    """The figures known to be the fewest or the highest; if None, known not to exist."""
    unfinished: tuple[Figure, ...] = ()
    """The figures that are None only because time ran out."""
    tried: tuple[Figure, ...] = FIGURES


def what_it_would_take(
    profile: Profile,
    method: Method,
    option_id: str,
    time_limit: float = DEFAULT_TIME_LIMIT,
    figures: Iterable[Figure] = FIGURES,
) -> WhatIf:
    search = _Search(profile, method, option_id, Deadline(time_limit))
    tried = tuple(figures)
    proved = tuple(figure for figure in search.proved() if figure in tried)
    result = WhatIf(option_id, points_each=search.points, proved=proved, tried=tried)
    for figure in tried:
        try:
            result = replace(result, **{figure: getattr(search, figure)()})
        except OutOfTime:
            proved = tuple(name for name in result.proved if name != figure)
            result = replace(result, proved=proved, unfinished=(*result.unfinished, figure))
    return result


def for_each(
    profile: Profile,
    method: Method,
    option_ids: Iterable[str],
    time_limit: float = DEFAULT_TIME_LIMIT,
    figures: Iterable[Figure] = FIGURES,
) -> Iterator[WhatIf]:
    """In order, on up to four cores. The time limit is for each option."""
    wanted = tuple(figures)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        yield from pool.map(
            lambda option: what_it_would_take(profile, method, option, time_limit, wanted),
            option_ids,
        )
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Search:
    def __init__(
        self, profile: Profile, method: Method, option_id: str, deadline: Deadline
    ) -> None:
        self.profile, self.method, self.id, self.deadline = profile, method, option_id, deadline
        self.position = profile.positions[option_id]
        self.points = int(profile.ballots.points.max(initial=1))
        option, limits = profile.options[self.position], method.category_limits
        caps = [method.budget, *(limits[name] for name in option.categories if name in limits)]
        self.cap = None if method.for_seats else min(cap for cap in caps if cap is not None)
        self.withdrawn = option_id in method.withdrawn
        self.never_fits = self.withdrawn or (self.cap is not None and option.cost > self.cap)
        self.too_few = self.withdrawn or profile.scores[self.position] < method.threshold
        self.monotone = method.rule in MONOTONE_RULES

    def proved(self) -> tuple[Figure, ...]:
        # A tie may go to the dearer project, so there a lower cost can harm.
        cheaper_helps = self.monotone and not self.method.ties.dearer_first
        known: dict[Figure, bool] = {
            "extra_voters": self.never_fits or self.monotone,
            "winning_cost": self.too_few or cheaper_helps,
            "concentrating": self.never_fits or self.too_few,
        }
        return tuple(figure for figure in FIGURES if known[figure])

    def extra_voters(self) -> int | None:
        if self.never_fits:
            return None
        most = abcvoting_call.MAX_VOTERS if self.method.rule in FURTHER_RULES else MAX_VOTERS
        room = most - self.profile.voters
        first = max(self.profile.votes[self.position] // 4, 1)
        doubling = [first * 2**n for n in range(40) if first * 2**n <= room]
        probes = _spread(1, min(4 * self.profile.voters + 4, room))
        return self._nearest_win(
            lambda voters: changes.with_extra_voters(
                self.profile, self.position, voters, self.points
            ),
            start=0,
            tries=[*doubling, *([] if self.monotone else probes)],
        )

    def winning_cost(self) -> int | None:
        if self.cap is None or self.too_few:
            return None
        start = min(math.ceil(self.profile.options[self.position].cost), math.floor(self.cap) + 1)
        halving = [start >> n for n in range(1, start.bit_length())]
        probes = [] if "winning_cost" in self.proved() else _spread(1, start - 1)[::-1]
        return self._nearest_win(
            lambda cost: changes.with_cost(self.profile, self.position, Fraction(cost)),
            start,
            tries=[*halving, *probes, 0] if start else [],
        )

    def concentrating(self) -> int | None:
        if self.never_fits or self.too_few:
            return None
        won = winners(self.profile, self.method, self.deadline.remaining())
        change = changes.Concentration(self.profile, self.position, won)
        tries = [change.voters] if change.voters else []
        return self._nearest_win(change.applied, start=0, tries=tries)

    def _nearest_win(
        self, changed: Callable[[int], Profile], start: int, tries: Iterable[int]
    ) -> int | None:
        """Find some value that wins, then close in on `start`, which loses."""
        wins = cache(lambda value: self._surely_wins(changed(value)))
        losing = [start]
        for winning in tries:
            if wins(winning):
                break
            losing.append(winning)
        else:
            return None
        between = (value for value in losing if abs(value - start) < abs(winning - start))
        lost = max(between, key=lambda value: abs(value - start))
        while abs(winning - lost) > 1:
            middle = (winning + lost) // 2
            winning, lost = (middle, lost) if wins(middle) else (winning, middle)
        return winning

    def _surely_wins(self, profile: Profile) -> bool:
        method, votes = self.method, profile.votes
        self.deadline.check()
        if self.id not in winners(profile, method, self.deadline.remaining()):
            return False
        cost = profile.options[self.position].cost
        peers = [
            option.id
            for option, its_votes in zip(profile.options, votes, strict=True)
            if its_votes == votes[self.position] and (method.for_seats or option.cost == cost)
        ]
        if max(peers, key=method.ties.lot) == self.id:
            return True
        others = sorted(set(profile.positions) - {self.id}, key=method.ties.lot)
        unlucky = replace(method, ties=replace(method.ties, drawn=tuple(others)))
        return self.id in winners(profile, unlucky, self.deadline.remaining())


def _spread(low: int, high: int) -> list[int]:
    """Up to `PROBES` whole numbers, evenly from `low` to `high`."""
    if high < low:
        return []
    return sorted({low + (high - low) * n // (PROBES - 1) for n in range(PROBES)})
