from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from pydantic import Field

from foundation.messages import InputError, _
from studies.definition.variables import Values, Variable
from studies.questions import leaning
from studies.questions.options import Listing, Option, Options
from studies.questions.reading import typed_number

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class Points(Listing):
    kind_title = _("Points to share")
    kind_description = _("Share a fixed number of points among the options.")

    kind: Literal["points"] = "points"
    options: Options = Field(min_length=2, max_length=50, title=_("Options"))
    total: int = Field(100, ge=1, le=10**9, title=_("Points in all"))

    @property
    def parts(self) -> Sequence[Option]:
        return self.options

    def variables(self) -> Sequence[Variable]:
        note = f"Points out of {self.total}."
        return [
            Variable(self.name_of(o), self.label_of(o), "integer", {}, 0, self.total, note)
            for o in self.options
        ]

    def parse(self, data: QueryDict) -> Values:
        typed = {name: typed_number(data.get(name)) for name in map(self.name_of, self.options)}
        if all(number is None for number in typed.values()):
            return typed
        shares = {name: number or 0 for name, number in typed.items()}
        if any(number < 0 or not isinstance(number, int) for number in shares.values()):
            raise InputError(_("Use whole numbers, of 0 or more."))
        if (used := sum(shares.values())) != self.total:
            raise InputError(
                _("Your points add up to %(used)s. Make them add up to %(total)s."),
                used=used,
                total=self.total,
            )
        return shares

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        return {"rows": self.inputs(data, shuffler)}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        names = [self.name_of(option) for option in self.options]
        marks = list(accumulate((0.01 + leaning.share(bot, name) for name in names), initial=0.0))
        cuts = [round(self.total * mark / marks[-1]) for mark in marks]
        return {name: end - start for name, (start, end) in zip(names, pairwise(cuts), strict=True)}
