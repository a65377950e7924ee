from collections.abc import Sequence
from random import Random
from statistics import NormalDist
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from django.http import QueryDict
from pydantic import AfterValidator, Field, model_validator

from foundation.messages import InputError, _
from studies import prose
from studies.definition.variables import Value, Values, Variable
from studies.questions.options import Listing, Option, named
from studies.questions.reading import picked

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class ChoiceOption(Option):
    alone: bool = Field(False, title=_("Cannot be ticked with others, like “None of these”"))


class Choice(Listing):
    kind_title = _("Choice")
    kind_description = _("Pick one answer from a list, or tick several.")

    kind: Literal["choice"] = "choice"
    options: Annotated[tuple[ChoiceOption, ...], AfterValidator(named)] = Field(
        min_length=2, max_length=300, title=_("Options")
    )
    multiple: bool = Field(False, title=_("Several may be ticked"))
    least: int = Field(1, ge=1, title=_("If several, at least"))
    most: int | None = Field(None, ge=1, title=_("If several, at most"))

    @model_validator(mode="after")
    def _limits_fit(self) -> Self:
        if not self.multiple and (self.least > 1 or (self.most or 1) > 1):
            raise InputError(_("A number of ticks needs “Several may be ticked” (multiple)."))
        together = max(1, sum(not option.alone for option in self.options))
        if self.least > min(together, self.most or together):
            raise InputError(_("Nobody could tick at least %(least)s."), least=self.least)
        return self

    @property
    def parts(self) -> Sequence[Option]:
        return self.options

    @property
    def has_decline_box(self) -> bool:
        return self.can_decline and self.multiple

    def variables(self) -> Sequence[Variable]:
        if not self.multiple:
            levels: dict[int | str, str] = {o.name: prose.plain(o.label) for o in self.options}
            return [Variable(self.name, self.label, "category", levels)]
        note, ticks = "The labels of all that were ticked.", tuple(map(self.name_of, self.options))
        return [
            Variable(self.name, self.label, "text", note=note, ticks=ticks),
            *(Variable(self.name_of(o), self.label_of(o), "boolean") for o in self.options),
        ]

    def parse(self, data: QueryDict) -> Values:
        offered = {option.name: option.name for option in self.options}
        if not self.multiple:
            return {self.name: picked(data.get(self.name), offered, self.can_decline)}
        names = {picked(posted, offered) for posted in data.getlist(self.name)}
        ticked = [option for option in self.options if option.name in names]
        if not ticked:
            return dict.fromkeys(variable.name for variable in self.variables())
        self._check_ticks(ticked)
        values: dict[str, Value] = {self.name: "; ".join(prose.plain(o.label) for o in ticked)}
        return values | {self.name_of(option): option.name in names for option in self.options}

    def _check_ticks(self, ticked: list[ChoiceOption]) -> None:
        if alone := next((option for option in ticked if option.alone), None):
            if len(ticked) > 1:
                label = prose.plain(alone.label)
                raise InputError(_("“%(option)s” cannot be ticked with others."), option=label)
        elif len(ticked) < self.least:
            raise InputError(_("Tick at least %(least)s."), least=self.least)
        elif self.most and len(ticked) > self.most:
            raise InputError(_("Tick at most %(most)s."), most=self.most)

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        return super().context(data, shuffler) | {
            "options": self.ordered(shuffler),
            "ticked": data.getlist(self.name),
        }

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        if not self.multiple:
            share = NormalDist().cdf(bot.tendency(self.name))
            place = min(len(self.options) - 1, int(share * len(self.options)))
            return {self.name: self.options[place].name}
        liking = {o.name: bot.tendency(self.name_of(o)) for o in self.options if not o.alone}
        wanted = sum(value > 0 for value in liking.values())
        if not wanted and (alone := [option.name for option in self.options if option.alone]):
            return {self.name: alone[:1]}
        ticks = min(max(wanted, self.least), self.most or len(liking))
        return {self.name: sorted(liking, key=lambda name: -liking[name])[:ticks]}
