from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from foundation.messages import InputError, _
from studies.definition.spec import Line
from studies.definition.variables import Values, Variable
from studies.questions import Question, leaning
from studies.questions.reading import picked

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class Rating(Question):
    """Numbered points, of which a person picks one for each variable."""

    points: int = Field(5, ge=2, le=11, title=_("Number of points"))
    labels: tuple[Line, ...] = Field(
        (),
        max_length=11,
        title=_("Labels"),
        description=_("Lowest first: one for each point, or two for the ends."),
    )
    start: int = Field(1, ge=-5, le=1, title=_("Number of the lowest point"))

    @model_validator(mode="after")
    def _labels_fit(self) -> Self:
        has_middle = len(self.labels) == 3 and self.points % 2
        if len(self.labels) not in (0, 2, self.points) and not has_middle:
            raise InputError(
                _(
                    "There are %(points)s points and %(labels)s labels. Give a label for each "
                    "point, or two for the ends."
                ),
                points=self.points,
                labels=len(self.labels),
            )
        return self

    @property
    def has_decline_box(self) -> bool:
        return False

    @property
    def numbers(self) -> range:
        return range(self.start, self.start + self.points)

    @property
    def levels(self) -> dict[int | str, str]:
        gap = (self.points - 1) // max(1, len(self.labels) - 1)
        return {self.start + gap * at: label for at, label in enumerate(self.labels) if label}

    def variable(self, name: str, label: str) -> Variable:
        return Variable(name, label, "integer", self.levels, self.start, self.numbers[-1])

    def variables(self) -> Sequence[Variable]:
        return [self.variable(self.name, self.label)]

    def parse(self, data: QueryDict) -> Values:
        offered = {str(number): number for number in self.numbers}
        return {
            v.name: picked(data.get(v.name), offered, self.can_decline) for v in self.variables()
        }

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        levels = self.levels
        return super().context(data, shuffler) | {
            "points": [(str(number), levels.get(number, "")) for number in self.numbers],
            "is_worded": len(levels) == self.points,
        }

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        return {
            variable.name: self.numbers[leaning.place(bot, variable.name, self.points)]
            for variable in self.variables()
        }


class Likert(Rating):
    kind_title = _("Rating")
    kind_description = _("A Likert item: one point on a scale, such as from disagree to agree.")

    kind: Literal["likert"] = "likert"
