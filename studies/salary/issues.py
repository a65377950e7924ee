"""What a `preferences` step asks about."""

from decimal import Decimal
from functools import cache
from typing import Self

from babel.numbers import format_currency
from pydantic import Field, model_validator

from foundation.messages import InputError, _
from negotiation.engine import salary
from negotiation.engine.scenario import Issue
from studies.definition.spec import Line, Name, Spec


class StudyIssue(Spec):
    name: Name = Field(title=_("Short name"))
    label: Line = Field(min_length=1, title=_("Label"))
    levels: tuple[Line, ...] = Field(
        min_length=2,
        max_length=20,
        title=_("Levels"),
        description=_("From the least to the most."),
    )
    money: bool = Field(default=False, title=_("The levels are whole amounts of money"))
    ordered: bool = Field(default=True, title=_("The levels run from less to more"))

    @model_validator(mode="after")
    def _levels_fit(self) -> Self:
        for level in self.levels:
            if self.money and not (level.isascii() and level.isdigit() and len(level) < 16):
                raise InputError(
                    _("Write the amount “%(level)s” in digits alone, such as 70000."), level=level
                )
        self.issue("USD")
        return self

    def issue(self, currency: str) -> Issue:
        levels = (
            format_currency(Decimal(level), currency, "¤#,##0", "en", currency_digits=False)
            if self.money
            else level
            for level in self.levels
        )
        return Issue(self.label, tuple(levels), self.ordered)


@cache
def job_offer(currency: str) -> tuple[StudyIssue, ...]:
    issues = zip(("salary", "vacation", "stock"), salary.domain(currency).issues, strict=True)
    return tuple(StudyIssue(name=name, label=i.name, levels=i.levels) for name, i in issues)
