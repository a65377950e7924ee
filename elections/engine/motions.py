"""Whether a motion is carried. Exact: no share is ever rounded."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Self

from foundation.messages import InputError, Message, _

ANSWERS = ("for", "against", "abstain")

type Outcome = Literal["carried", "not-carried", "no-quorum"]


@dataclass(frozen=True)
class Terms:
    majority: Fraction = Fraction(1, 2)
    strict: bool = True
    """More than `majority` must be in favour, rather than at least that."""
    abstentions_count: bool = False
    """In the number that the majority is a part of. They always count towards the quorum."""
    quorum: int = 0
    quorum_part: Fraction = Fraction(0)
    quorum_strict: bool = False
    entitled: int = 0
    """What `quorum_part` is a part of. It is stated before the vote, so it cannot drift."""

    def __post_init__(self) -> None:
        if not 0 < self.majority <= 1 or (self.strict and self.majority == 1):
            raise InputError(_("No motion could get that majority."))
        if not 0 <= self.quorum_part <= 1 or min(self.quorum, self.entitled) < 0:
            raise InputError(_("No motion could have that quorum."))
        if self.quorum_part and not self.entitled:
            raise InputError(_("Say how many people are entitled to vote."))

    @property
    def voters_needed(self) -> int:
        return max(self.quorum, _fewest(self.quorum_part * self.entitled, self.quorum_strict))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"majority": str(self.majority), "quorum_part": str(self.quorum_part)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parts = {name: Fraction(data[name]) for name in ("majority", "quorum_part") if name in data}
        return cls(**{**data, **parts})


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    in_favour: int
    took_part: int
    voters_needed: int
    counted: int
    """The votes that the majority is a part of."""
    votes_needed: int

    @property
    def carried(self) -> bool:
        return self.outcome == "carried"

    @property
    def reason(self) -> Message:
        if self.outcome == "no-quorum":
            why = _("It needed %(voters_needed)s to take part, and only %(took_part)s did.")
        elif not self.counted:
            why = _("Nobody voted for it or against it.")
        elif self.carried:
            why = _("It needed %(votes_needed)s of the %(counted)s votes, and got %(in_favour)s.")
        else:
            why = _(
                "It needed %(votes_needed)s of the %(counted)s votes, but got only %(in_favour)s."
            )
        return Message(why, vars(self))

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def decide(votes: Mapping[str, int], terms: Terms) -> Verdict:
    """`votes` is by answer. A motion that nobody is for is never carried."""
    in_favour, against, abstained = (votes.get(answer, 0) for answer in ANSWERS)
    took_part = in_favour + against + abstained
    counted = took_part if terms.abstentions_count else in_favour + against
    needed = max(1, _fewest(terms.majority * counted, terms.strict))
    outcome: Outcome = "carried" if in_favour >= needed else "not-carried"
    if took_part < terms.voters_needed:
        outcome = "no-quorum"
    return Verdict(outcome, in_favour, took_part, terms.voters_needed, counted, needed)


def _fewest(line: Fraction, strict: bool) -> int:
    return math.floor(line) + 1 if strict else math.ceil(line)
