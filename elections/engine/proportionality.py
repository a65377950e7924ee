"""Whether a result gives every large, like-minded group its due. Each check names a group
that is left out, or returns None.

A group deserves T seats if it has at least T·n/k voters who all approve T candidates.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from elections.engine.deadline import DEFAULT_TIME_LIMIT, Deadline
from elections.engine.profile import Indices, Profile


@dataclass(frozen=True)
class LeftOut:
    voters: int
    options: tuple[str, ...]
    """What all of them chose."""
    deserved: Fraction
    """The seats, or money, that so many voters are due."""


def jr_violation(profile: Profile, winners: Collection[str], seats: int) -> LeftOut | None:
    """JR: someone in each group that deserves a seat has a winner."""
    return _ejr_plus(profile, winners, seats, levels=[1])


def ejr_plus_violation(profile: Profile, winners: Collection[str], seats: int) -> LeftOut | None:
    """EJR+: no loser is approved by T·n/k voters who each have fewer than T winners."""
    return _ejr_plus(profile, winners, seats, levels=range(1, seats + 1))


def ejr_violation(
    profile: Profile, winners: Collection[str], seats: int, time_limit: float = DEFAULT_TIME_LIMIT
) -> LeftOut | None:
    """EJR: someone in each group that deserves T seats has T winners."""
    search = _GroupSearch(profile, winners, seats, Deadline(time_limit))
    for options, rows in search.unsatisfied_groups():
        return search.left_out(options, rows)
    return None


def pjr_violation(
    profile: Profile, winners: Collection[str], seats: int, time_limit: float = DEFAULT_TIME_LIMIT
) -> LeftOut | None:
    """PJR: each group that deserves T seats approves T winners between its members."""
    search = _GroupSearch(profile, winners, seats, Deadline(time_limit))
    for options, rows in search.unsatisfied_groups():
        group = search.with_fewer_winners(rows, len(options))
        if group is not None:
            return search.left_out(options, group)
    return None


def budget_ejr_plus_violation(
    profile: Profile,
    winners: Collection[str],
    budget: Fraction,
    losers: Iterable[str] | None = None,
) -> LeftOut | None:
    """EJR+ up to one project: no group behind a loser could each add it to what they have won
    and still be within the group's part of the budget. `losers` narrows the ones looked at."""
    won = np.zeros(len(profile.ballots), object)
    for winner in winners:
        position = profile.positions[winner]
        cost = profile.options[position].cost
        won[profile.support.of(position)[0]] += cost.numerator if cost.denominator == 1 else cost
    for loser in profile.positions if losers is None else losers:
        option = profile.options[profile.positions[loser]]
        if loser in winners or not option.cost:
            continue
        rows, _points, weights = profile.support.of(profile.positions[loser])
        amounts, group_of = np.unique(won[rows], return_inverse=True)
        sizes = np.bincount(group_of, weights).astype(np.int64).cumsum().tolist()
        for amount, voters in zip(amounts[::-1], sizes[::-1], strict=True):
            if amount + option.cost <= (due := budget * voters / profile.voters):
                return LeftOut(voters, (loser,), due)
    return None


def _ejr_plus(
    profile: Profile, winners: Collection[str], seats: int, levels: Sequence[int]
) -> LeftOut | None:
    won = profile.chosen_among(winners)
    for level in levels:
        for position, option in enumerate(profile.options):
            rows, _points, weights = profile.support.of(position)
            voters = int(weights[won[rows] < level].sum())
            if option.id not in winners and voters and voters * seats >= level * profile.voters:
                return LeftOut(voters, (option.id,), Fraction(level))
    return None


class _GroupSearch:
    def __init__(
        self, profile: Profile, winners: Collection[str], seats: int, deadline: Deadline
    ) -> None:
        self.profile, self.winners, self.seats, self.deadline = profile, winners, seats, deadline

    def left_out(self, options: Sequence[int], rows: Indices) -> LeftOut:
        ids = tuple(self.profile.options[c].id for c in options)
        return LeftOut(int(self.profile.ballots.weights[rows].sum()), ids, Fraction(len(ids)))

    def unsatisfied_groups(self) -> Iterator[tuple[list[int], Indices]]:
        """T candidates, and T·n/k voters who approve them all and each have under T winners."""
        won = self.profile.chosen_among(self.winners)
        for level in range(1, self.seats + 1):
            # Such a group approves a loser, so this quick check rules out most levels.
            if _ejr_plus(self.profile, self.winners, self.seats, [level]):
                rows = np.flatnonzero(won < level).astype(np.int32)
                yield from self._extend([], rows, range(len(self.profile.options)), level)

    def with_fewer_winners(self, rows: Indices, level: int) -> Indices | None:
        """Enough of these voters to deserve `level` seats, with fewer winners between them."""
        winners = [self.profile.positions[winner] for winner in self.winners]
        stack = [(rows, 0, 0)]
        while stack:
            self.deadline.check()
            rows, looked_at, allowed = stack.pop()
            if allowed >= level or not self._deserve(rows, level):
                continue
            if looked_at == len(winners):
                return rows
            others = np.setdiff1d(rows, self.profile.support.of(winners[looked_at])[0], True)
            if len(others) < len(rows):
                stack.append((rows, looked_at + 1, allowed + 1))
            stack.append((others, looked_at + 1, allowed))
        return None

    def _deserve(self, rows: Indices, level: int) -> bool:
        voters = int(self.profile.ballots.weights[rows].sum())
        return voters * self.seats >= level * self.profile.voters

    def _extend(
        self, common: list[int], rows: Indices, options: Iterable[int], level: int
    ) -> Iterator[tuple[list[int], Indices]]:
        self.deadline.check()
        if len(common) == level:
            yield common, rows
            return
        shared = {c: np.intersect1d(rows, self.profile.support.of(c)[0], True) for c in options}
        viable = [c for c, group in shared.items() if self._deserve(group, level)]
        for taken, option in enumerate(viable, 1):
            if len(common) + len(viable) - taken + 1 >= level:
                yield from self._extend([*common, option], shared[option], viable[taken:], level)
