"""How simulated participants behave."""

from pydantic import Field

from foundation.messages import _
from studies.definition.rules import Rule
from studies.definition.spec import Line, Spec

MOST_BOTS = 10_000


class Effect(Spec):
    variable: Line = Field(title=_("Answer or score"))
    when: tuple[Rule, ...] = Field(default=(), max_length=20, title=_("For whom"))
    shift: float = Field(
        ge=-5,
        le=5,
        title=_("By how many standard deviations"),
        description=_("0.2 is small, 0.5 is medium and 0.8 is large. Below 0 lowers it."),
    )


class Bots(Spec):
    dropout: float = Field(
        default=0.1,
        ge=0,
        le=1,
        title=_("Share who drop out"),
        description=_("0.1 is one bot in ten."),
    )
    careless: float = Field(
        default=0.05,
        ge=0,
        le=1,
        title=_("Share who are careless"),
        description=_("They hurry, answer at random and often fail checks."),
    )
    lean: float = Field(
        default=0.35,
        ge=0,
        le=0.7,
        title=_("How much unrelated answers go together"),
        description=_("Their correlation. With 0, only planted effects link them."),
    )
    effects: tuple[Effect, ...] = Field(default=(), max_length=100, title=_("Planted effects"))
