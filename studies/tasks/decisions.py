"""What a ballot or a discussion is about: options, and a budget or seats."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from babel.numbers import is_currency
from pydantic import Field, field_validator

from elections.models import Option
from foundation.messages import InputError, Message, _
from studies.definition.spec import Line, Name, Spec
from studies.definition.words import AS_WRITTEN, Words
from studies.steps import Step

if TYPE_CHECKING:
    from studies.definition.design import Design

MAX_OPTIONS = 200


class Candidate(Spec):
    name: Name = Field(title=_("Short name"))
    title: Line = Field(min_length=1, title=_("Title"))
    cost: Decimal | None = Field(
        None,
        ge=0,
        max_digits=14,
        decimal_places=2,
        title=_("Cost"),
        description=_("Only where there is a budget."),
    )
    description: Line = Field("", title=_("Description"))


class Decision(Step):
    options: tuple[Candidate, ...] = Field((), max_length=MAX_OPTIONS, title=_("Options"))
    budget: Decimal | None = Field(
        None,
        gt=0,
        max_digits=14,
        decimal_places=2,
        title=_("Budget"),
        description=_("The money to spend. Leave it empty to fill seats."),
    )
    currency: Line = Field("EUR", title=_("Currency"), description=_("Such as EUR, GBP or USD."))
    seats: int | None = Field(
        None,
        ge=1,
        le=MAX_OPTIONS,
        title=_("Seats"),
        description=_("How many options win, where there is no budget."),
    )
    max_choices: int | None = Field(
        None,
        ge=1,
        le=MAX_OPTIONS,
        title=_("Most choices"),
        description=_("Leave it empty for no limit."),
    )

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if code and not is_currency(code.upper()):
            raise InputError(_("“%(code)s” is not a currency’s code, such as EUR."), code=code)
        return code.upper()

    def problems(self, design: "Design") -> Iterator[Message]:
        if len(self.options) < 2:
            yield Message(_("It needs at least two options."))
        for name, times in Counter(option.name for option in self.options).items():
            if times > 1:
                yield Message(_("Two options have the short name “%(name)s”."), {"name": name})
        if (self.budget is None) == (self.seats is None):
            yield Message(_("Give it either a budget or a number of seats."))
        elif self.seats is not None and self.seats > len(self.options):
            yield Message(_("It has more seats than options."))
        elif self.budget is not None:
            for option in self.options:
                if option.cost is None:
                    yield Message(_("“%(title)s” needs a cost."), {"title": option.title})

    def contest_fields(self) -> dict[str, Any]:
        budget = None if self.budget is None else Fraction(self.budget)
        return {"budget": budget, "seats": self.seats, "max_choices": self.max_choices}

    def option_rows(self, words: Words = AS_WRITTEN) -> list[Option]:
        return [
            Option(
                key=option.name,
                title=option.title,
                description=option.description,
                translations=words.for_row(title=option.title, description=option.description),
                cost=Fraction(1 if option.cost is None else option.cost),
            )
            for option in self.options
        ]
