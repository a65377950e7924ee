from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from foundation.messages import InputError, _
from studies.definition.variables import Values, Variable
from studies.questions.options import Listing, Option, Options
from studies.questions.reading import picked

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class Ranking(Listing):
    """Nothing has a place at first, so the order on the page never passes for an answer."""

    kind_title = _("Ranking")
    kind_description = _("Put the options in order, or pick the top few in order.")

    kind: Literal["ranking"] = "ranking"
    options: Options = Field(min_length=2, max_length=50, title=_("Options"))
    top: int | None = Field(
        None, ge=1, title=_("Places to fill"), description=_("Leave it empty to rank them all.")
    )

    @model_validator(mode="after")
    def _places_fit(self) -> Self:
        if self.places > len(self.options):
            raise InputError(_("There are more places to fill than options."))
        return self

    @property
    def parts(self) -> Sequence[Option]:
        return self.options

    @property
    def places(self) -> int:
        return self.top or len(self.options)

    def variables(self) -> Sequence[Variable]:
        note = "Rank: 1 is first." + (f" Empty if not in the top {self.top}." if self.top else "")
        return [
            Variable(self.name_of(o), self.label_of(o), "integer", {}, 1, self.places, note)
            for o in self.options
        ]

    def parse(self, data: QueryDict) -> Values:
        offered = {str(place): place for place in range(1, self.places + 1)}
        ranks = {name: picked(data.get(name), offered) for name in map(self.name_of, self.options)}
        given = [rank for rank in ranks.values() if rank is not None]
        if twice := next((rank for rank in given if given.count(rank) > 1), None):
            raise InputError(_("Place %(place)s is used more than once."), place=twice)
        if 0 < len(given) < self.places:
            raise InputError(_("Fill every place from 1 to %(last)s."), last=self.places)
        return ranks

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        places = [str(place) for place in range(1, self.places + 1)]
        return {"rows": self.inputs(data, shuffler), "places": places}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        # As for any other variable, a higher tendency gives a higher number.
        order = sorted(map(self.name_of, self.options), key=bot.tendency)
        return {name: place for place, name in enumerate(order[: self.places], 1)}
