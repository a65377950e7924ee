"""A profile and a method, put in the terms that every rule works in.

Inside a count an option is its position in the profile, and a seat is a cost of one.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from gmpy2 import mpq

from elections.engine.deadline import Deadline
from elections.engine.exact import Rational
from elections.engine.method import Method
from elections.engine.profile import Profile
from elections.engine.result import Outcome, TieBreak


@dataclass(frozen=True)
class Limit:
    """A cap that some options draw on: a category's money, or one winner from a group."""

    outcome: Outcome
    usage: Mapping[int, Rational]
    capacity: Rational
    category: str | None = None

    def blocks(self, chosen: Iterable[int], option: int) -> bool:
        if option not in self.usage:
            return False
        return bool(sum(self.usage.get(c, 0) for c in (*chosen, option)) > self.capacity)


class Problem:
    def __init__(
        self, profile: Profile, method: Method, deadline: Deadline, *, winners_only: bool = False
    ) -> None:
        self.profile, self.method, self.deadline = profile, method, deadline
        self.winners_only = winners_only
        """A rule may then skip work that only serves to report steps and ties."""
        self.ids = [option.id for option in profile.options]
        self.costs = [mpq(1 if method.for_seats else option.cost) for option in profile.options]
        self.budget = mpq(method.seats if method.for_seats else method.budget)
        self.limits = self._limits()

        sign = -1 if method.ties.dearer_first else 1
        self.standing = [(sign * c, -v) for c, v in zip(self.costs, profile.votes, strict=True)]
        """What breaks a tie before the lot does."""
        order = sorted(
            range(len(self.ids)), key=lambda c: (self.standing[c], method.ties.lot(self.ids[c]))
        )
        self.eligible = [
            c
            for c in order
            if profile.scores[c] >= method.threshold and self.ids[c] not in method.withdrawn
        ]
        """The options that can win, in tie order."""
        self.rank = {option: place for place, option in enumerate(order)}

    def _limits(self) -> list[Limit]:
        options, positions = self.profile.options, self.profile.positions
        categories = [
            Limit(
                "category-limit",
                {c: self.costs[c] for c, option in enumerate(options) if name in option.categories},
                mpq(most),
                name,
            )
            for name, most in self.method.category_limits.items()
        ]
        groups = [
            Limit("excluded", {positions[option_id]: mpq(1) for option_id in group}, mpq(1))
            for group in self.method.exclusive
        ]
        return [*groups, *categories]

    def cost(self, chosen: Iterable[int]) -> Rational:
        return sum((self.costs[c] for c in chosen), mpq(0))

    def left(self, chosen: Iterable[int]) -> Rational:
        return self.budget - self.cost(chosen)

    def blocked(self, chosen: Collection[int], option: int) -> Outcome | None:
        """Which limit, the budget aside, keeps this option from joining those chosen."""
        return next((lim.outcome for lim in self.limits if lim.blocks(chosen, option)), None)

    def tie_break(self, option: int, rival: int) -> TieBreak:
        if self.costs[option] != self.costs[rival]:
            return "cost"
        return "lot" if self.standing[option] == self.standing[rival] else "votes"

    def named(self, options: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.ids[c] for c in options)
