"""What is known about why one option won or lost. Sentences and pictures are made from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from elections.engine.method import Method
from elections.engine.profile import Option, Profile
from elections.engine.result import Count, Stage, TieBreak

type Code = Literal[
    # Winners
    "most-votes",
    "paid-from-shares",
    "paid-from-leftover",
    "saved-up",
    "added-most",
    "in-best-group",
    "chosen",
    # Losers under any rule
    "withdrawn",
    "over-budget",
    "no-votes",
    "below-threshold",
    "excluded",
    "category-limit",
    "lost-tie",
    # Losers by most votes, or where Phragmén stops
    "too-few-votes",
    "no-room",
    "count-stopped",
    # Losers by Equal Shares
    "too-few-supporters",
    "money-spent",
    "costs-nothing",
    # Losers by Phragmén, sequential PAV, PAV or CC, and further rules
    "saved-too-little",
    "outweighed",
    "lower-score",
    "not-chosen",
]


@dataclass(frozen=True)
class Round:
    """How an option stood in one round. Floats: for pictures, never for a decision.

    Amounts are money, with a seat costing 1; under sequential PAV they are weighted votes.
    """

    winner: str | None
    """Who won this round; None after the last round of Equal Shares, and where Phragmén stops."""
    stage: Stage
    behind: float
    """What its supporters held."""
    needed: float
    """Its cost; under sequential PAV, what the round's winner had."""
    nearness: float
    """Effective support: the part of `needed` that it would raise on the winner's terms."""
    paid: float = 0.0
    """What its supporters then gave to the round's winner."""


@dataclass(frozen=True)
class Swap:
    """The best committee with a loser forced in, or a winner forced out."""

    leaving: tuple[str, ...]
    joining: tuple[str, ...]
    score_lost: Fraction
    voters_gaining: int
    voters_losing: int


@dataclass(frozen=True)
class Reason:
    id: str
    won: bool
    code: Code
    votes: int
    score: int
    """Its points; the same as `votes` for approval ballots."""
    ahead: int
    """How many options have a higher score."""
    served: int
    """Its supporters who also chose some other option that won."""
    overlap: Mapping[str, int] = field(default_factory=dict)
    """How many of its supporters also chose each other option, where any did."""
    rounds: tuple[Round, ...] = ()
    """Up to the round that it won, or all of them."""
    held: Fraction | None = None
    """Equal Shares: what its supporters had after the last round, rounded down to 12 places."""
    room: Fraction | None = None
    """What was left when its turn came: of the budget, or of the category that stopped it."""
    rival: str | None = None
    """The option that beat it in a tie, took the last seat, excluded it or stopped the count."""
    tie_break: TieBreak | None = None
    category: str | None = None
    swap: Swap | None = None

    @property
    def best_round(self) -> Round | None:
        """Where it came nearest; the last of them, if several are as near."""
        return max(reversed(self.rounds), key=lambda r: r.nearness, default=None)

    @property
    def takers(self) -> list[tuple[str, float]]:
        """The other options that its supporters paid for, and how much, the most first."""
        # Where Phragmén completes Equal Shares, its rounds spend savings rather than shares.
        rounds = [r for r in self.rounds if r.stage == self.rounds[0].stage]
        paid = [(r.winner, r.paid) for r in rounds if r.winner and r.winner != self.id]
        return sorted((pair for pair in paid if pair[1] > 0), key=lambda pair: -pair[1])


@dataclass(frozen=True)
class Setting:
    """All that a sentence needs to know of the election. It holds no ballots."""

    options: Mapping[str, Option]
    count: Count
    voters: int
    has_points: bool = False
    named: Callable[[str], str] = str
    """Gives a category as the reader knows it."""

    @classmethod
    def of(cls, profile: Profile, count: Count) -> Self:
        options = {option.id: option for option in profile.options}
        return cls(options, count, profile.voters, profile.has_points)

    @property
    def method(self) -> Method:
        return self.count.method

    @cached_property
    def budget(self) -> Fraction:
        """The money, or the number of seats."""
        return Fraction(self.method.seats or self.method.budget or 0)

    @property
    def even_share(self) -> Fraction:
        """What each voter's part really is. Under add1, `count.share` is a raised one."""
        return self.budget / max(self.voters, 1)

    def cost(self, option_id: str) -> Fraction:
        return Fraction(1) if self.method.for_seats else self.options[option_id].cost
