import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from foundation.messages import InputError, _
from studies.definition.spec import Line
from studies.definition.variables import Values, Variable
from studies.questions import Question, leaning
from studies.questions.reading import LARGEST, check_range, typed_number

if TYPE_CHECKING:
    from studies.bots.bot import Bot

_BOTS_RANGE = 100


class Number(Question):
    kind_title = _("Number")
    kind_description = _("A number to type, such as an age or an amount.")

    kind: Literal["number"] = "number"
    least: float | None = Field(None, ge=-LARGEST, le=LARGEST, title=_("Lowest allowed"))
    most: float | None = Field(None, ge=-LARGEST, le=LARGEST, title=_("Highest allowed"))
    decimals: bool = Field(False, title=_("Allow decimals"))
    unit: Line = Field("", title=_("Unit"), description=_("Shown beside the box, such as years."))

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        low, high = self._span()
        if low > high:
            raise InputError(_("No number lies between the lowest and the highest allowed."))
        return self

    def _span(self) -> tuple[float, float]:
        """The limits, or for want of them a range in which bots answer."""
        low = self.least if self.least is not None else min(0, (self.most or 1) - 1)
        high = self.most if self.most is not None else min(LARGEST, low + _BOTS_RANGE)
        return (low, high) if self.decimals else (math.ceil(low), math.floor(high))

    def variables(self) -> Sequence[Variable]:
        kind: Literal["number", "integer"] = "number" if self.decimals else "integer"
        return [Variable(self.name, self.label, kind, {}, self.least, self.most, self.unit)]

    def parse(self, data: QueryDict) -> Values:
        number = typed_number(data.get(self.name, "").strip().removesuffix(self.unit))
        if number is not None:
            if not self.decimals and not isinstance(number, int):
                raise InputError(_("Enter a whole number."))
            check_range(number, self.least, self.most)
        return {self.name: number}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        low, high = self._span()
        number = low + leaning.share(bot, self.name) * (high - low)
        return {self.name: min(high, max(low, round(number, 3 if self.decimals else None)))}
