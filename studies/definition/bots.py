"""How simulated participants behave."""

from pydantic import Field

from foundation.messages import _
from studies.definition.rules import Rule
from studies.definition.spec import Line, Spec


class Effect(Spec):
    variable: Line = Field(title=_("Answer or score"))
    when: tuple[Rule, ...] = Field((), max_length=20, title=_("For whom"))
    shift: float = Field(ge=-5, le=5, title=_("By how many standard deviations"))


class Bots(Spec):
    dropout: float = Field(0.1, ge=0, le=1, title=_("Share who drop out"))
    effects: tuple[Effect, ...] = Field((), max_length=100, title=_("Planted effects"))
