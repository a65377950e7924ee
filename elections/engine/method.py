"""How a count is to be made: the rule, its options and the way ties are broken."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

COMPLETIONS = ("none", "add1", "add1u", "phragmen")


@dataclass(frozen=True)
class TieOrder:
    """Lowest cost (or highest), then most votes, then one lot for the whole count."""

    seed: str = "0"
    dearer_first: bool = False
    drawn: tuple[str, ...] = ()
    """Ids drawn by other means than the seed, such as from a hat. They come first, in order."""

    def lot(self, option_id: str) -> tuple[int, str]:
        """An option's ticket; the lowest wins. Anyone can check it with `sha256sum`."""
        place = self.drawn.index(option_id) if option_id in self.drawn else len(self.drawn)
        return place, hashlib.sha256(f"{self.seed}:{option_id}".encode()).hexdigest()


@dataclass(frozen=True)
class Method:
    """With `seats`, options are candidates; otherwise they are projects within `budget`."""

    rule: str
    seats: int | None = None
    budget: Fraction | None = None
    threshold: int = 0
    """The fewest votes (or points) with which an option can win."""
    withdrawn: tuple[str, ...] = ()
    """Ids that cannot win. Ballots that name them still count for their other choices."""
    category_limits: Mapping[str, Fraction] = field(default_factory=dict)
    """The most that may be spent on each named category. Budgets only."""
    exclusive: tuple[tuple[str, ...], ...] = ()
    """Groups of ids of which at most one can win. Budgets only."""
    skip_misfits: bool = True
    """Greedy passes over a project that no longer fits, rather than stopping there."""
    completion: str | None = None
    """For Equal Shares, one of `COMPLETIONS`; by default add1u, or phragmen for seats."""
    stop_early: bool = False
    step: Fraction | None = None
    """What add1 raises each share by; one currency unit by default."""
    comparison: bool = False
    """Greedy replaces Equal Shares if more voters get more of their choices under it."""
    ties: TieOrder = TieOrder()

    @property
    def for_seats(self) -> bool:
        return self.seats is not None

    @property
    def completion_used(self) -> str:
        return self.completion or ("phragmen" if self.for_seats else "add1u")

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "budget": None if self.budget is None else str(self.budget),
            "category_limits": {name: str(most) for name, most in self.category_limits.items()},
            "withdrawn": list(self.withdrawn),
            "exclusive": [list(group) for group in self.exclusive],
            "step": None if self.step is None else str(self.step),
            "ties": vars(self.ties) | {"drawn": list(self.ties.drawn)},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "budget": None if data["budget"] is None else Fraction(data["budget"]),
            "category_limits": {k: Fraction(v) for k, v in data["category_limits"].items()},
            "withdrawn": tuple(data["withdrawn"]),
            "exclusive": tuple(map(tuple, data["exclusive"])),
            "step": None if data["step"] is None else Fraction(data["step"]),
            "ties": TieOrder(**data["ties"] | {"drawn": tuple(data["ties"]["drawn"])}),
        }
        return cls(**{**data, **typed})
