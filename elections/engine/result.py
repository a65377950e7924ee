"""What a count returns: the winners, and every step that led to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Self

from elections.engine.exact import from_text, to_text
from elections.engine.method import Method

type Stage = Literal["votes", "shares", "leftover", "phragmen", "seq-pav", "committee"]
type Outcome = Literal["won", "no-room", "category-limit", "excluded"]
type TieBreak = Literal["cost", "votes", "lot"]


@dataclass(frozen=True)
class Step:
    """One option's turn."""

    stage: Stage
    option: str
    outcome: Outcome
    value: Fraction | None
    """By stage. votes, leftover: its votes or points. shares: what a supporter who has enough
    pays (per point). phragmen: its supporters' new load, None without supporters. seq-pav: the
    gain in score. committee: None."""
    left: Fraction
    """The money or seats left afterwards."""
    tied: tuple[str, ...] = ()
    """The options that were level with it at this step."""
    tie_break: TieBreak | None = None
    """What put it ahead of the nearest of them."""


@dataclass(frozen=True)
class Comparison:
    """How many voters get more of their choices under each of two results."""

    for_equal_shares: int
    for_greedy: int

    @property
    def greedy_wins(self) -> bool:
        return self.for_greedy > self.for_equal_shares


@dataclass(frozen=True)
class Count:
    method: Method
    steps: tuple[Step, ...]
    cost: Fraction
    """The money spent, or the number of seats filled."""
    tie: bool = False
    """Another lot gives other winners (or there were too many lots to rule that out)."""
    share: Fraction | None = None
    """Equal Shares: what each voter started with in the run that stands."""
    score: Fraction | None = None
    """PAV and CC: the winners' score."""
    tied_committees: tuple[tuple[str, ...], ...] = ()
    """Whole-committee rules: some of the other committees that are just as good."""
    comparison: Comparison | None = None

    @property
    def winners(self) -> tuple[str, ...]:
        """Ids, in the order in which they won."""
        return tuple(step.option for step in self.steps if step.outcome == "won")

    @property
    def deciding_ties(self) -> tuple[Step, ...]:
        """Steps at which an option won while level with one that lost in the end."""
        winners = set(self.winners)
        return tuple(s for s in self.steps if s.outcome == "won" and set(s.tied) - winners)

    def to_json(self) -> dict[str, Any]:
        """Plain values, with each fraction as text: "7/2"."""
        return {
            "method": self.method.to_json(),
            "steps": [
                vars(s) | {"value": to_text(s.value), "left": to_text(s.left), "tied": [*s.tied]}
                for s in self.steps
            ],
            "cost": to_text(self.cost),
            "tie": self.tie,
            "share": to_text(self.share),
            "score": to_text(self.score),
            "tied_committees": [list(committee) for committee in self.tied_committees],
            "comparison": self.comparison and dict(vars(self.comparison)),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        steps = (
            s | {"value": from_text(s["value"]), "left": Fraction(s["left"]), "tied": (*s["tied"],)}
            for s in data["steps"]
        )
        return cls(
            method=Method.from_json(data["method"]),
            steps=tuple(Step(**step) for step in steps),
            cost=Fraction(data["cost"]),
            tie=data["tie"],
            share=from_text(data["share"]),
            score=from_text(data["score"]),
            tied_committees=tuple(map(tuple, data["tied_committees"])),
            comparison=data["comparison"] and Comparison(**data["comparison"]),
        )
