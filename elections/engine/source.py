"""An election as a file states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from elections.engine.method import Method
from elections.engine.profile import Ballots, Profile
from foundation.messages import Message


@dataclass(frozen=True)
class ElectionFile:
    profile: Profile
    title: str = ""
    ballot_kind: Literal["approval", "points", "ranked"] = "approval"
    budget: Fraction | None = None
    currency: str = ""
    seats: int | None = None
    method: Method | None = None
    """The rule that the file names (or its stand-in), with the file's thresholds and limits."""
    method_note: Message | None = None
    """Says which rule stands in, where the file's own cannot be counted."""
    official_winners: frozenset[str] | None = None
    notes: tuple[Message, ...] = ()
    """Irregularities that were read past, for the person who brought the file."""
    meta: Mapping[str, str] = field(default_factory=dict)
    homes: Mapping[str, Ballots] = field(default_factory=dict)
    """All the ballots again, by home district, each group of five voters or more. Under "" are
    the districts too small to name and the voters who stated none."""
