from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from foundation.messages import InputError, _
from studies.definition.spec import Line
from studies.definition.variables import Values, Variable
from studies.questions import Question, leaning
from studies.questions.reading import check_range, tidy, typed_number

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class Slider(Question):
    """What is posted is a box for a number, empty at first. A script adds the slider to it."""

    kind_title = _("Slider")
    kind_description = _("A place between two ends. It has no answer until it is touched.")

    kind: Literal["slider"] = "slider"
    least: float = Field(0, ge=-1e9, le=1e9, title=_("Lowest"))
    most: float = Field(100, ge=-1e9, le=1e9, title=_("Highest"))
    step: float = Field(1, ge=0.001, title=_("Size of a step"))
    low_label: Line = Field("", title=_("Label at the low end"))
    high_label: Line = Field("", title=_("Label at the high end"))
    unit: Line = Field("", title=_("Unit"))

    @model_validator(mode="after")
    def _steps_fit(self) -> Self:
        if self.most <= self.least:
            raise InputError(_("The highest number must be above the lowest."))
        if self._steps_to(self.most).denominator != 1:
            raise InputError(_("Steps of this size do not lead from the lowest to the highest."))
        return self

    def _steps_to(self, number: float) -> Fraction:
        return (Fraction(str(number)) - Fraction(str(self.least))) / Fraction(str(self.step))

    def variables(self) -> Sequence[Variable]:
        is_whole = self.least % 1 == self.step % 1 == 0
        ends = ((self.least, self.low_label), (self.most, self.high_label))
        notes = [self.unit, *(f"{tidy(end)} = {label}" for end, label in ends if label)]
        return [
            Variable(
                self.name,
                self.label,
                "integer" if is_whole else "number",
                least=self.least,
                most=self.most,
                note="; ".join(filter(None, notes)),
            )
        ]

    def parse(self, data: QueryDict) -> Values:
        number = typed_number(data.get(self.name, "").strip().removesuffix(self.unit))
        if number is not None:
            check_range(number, self.least, self.most)
            if self._steps_to(number).denominator != 1:
                raise InputError(
                    _("Enter a number in steps of %(step)s from %(least)s."),
                    step=tidy(self.step),
                    least=tidy(self.least),
                )
        return {self.name: number}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        steps = leaning.place(bot, self.name, int(self._steps_to(self.most)) + 1)
        number = Fraction(str(self.least)) + steps * Fraction(str(self.step))
        return {self.name: tidy(float(number))}
