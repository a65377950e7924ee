"""A whole study, and the pages and columns that follow from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from foundation.languages import OFFERED
from foundation.messages import InputError, _
from studies.definition.analysis import Comparison, Exclusions
from studies.definition.arms import Arm, Factor, Level
from studies.definition.bots import Bots
from studies.definition.recruiting import Payment, Quota
from studies.definition.scales import Scale, Score
from studies.definition.spec import Line, Prose, Spec
from studies.definition.variables import Variable, column_name
from studies.definition.words import Words
from studies.steps import AnyStep, Step


@dataclass(frozen=True)
class Page:
    """A step, under one of its conditions if it is repeated."""

    step: Step
    condition: Level | None = None

    @property
    def key(self) -> str:
        return self.column(self.step.name)

    def column(self, name: str) -> str:
        return column_name(name, self.condition.name if self.condition else "")


@dataclass(frozen=True)
class Column:
    name: str
    variable: Variable
    page: Page


def _offered(code: str) -> str:
    if code not in OFFERED:
        raise InputError(_("Translate into one of: %(codes)s."), codes=", ".join(OFFERED))
    return code


class Design(Spec):
    format: Literal[1] = 1
    title: Line = Field(min_length=1, title=_("Title"))
    description: Prose = Field("", title=_("What participants are told first"))
    minutes: int = Field(10, ge=1, le=600, title=_("Minutes that it takes"))
    contact: Line = Field("", title=_("Whom participants can ask"))
    keep_days: int = Field(3650, ge=1, le=36_500, title=_("Days for which answers are kept"))
    arms: tuple[Arm, ...] = Field((), max_length=32, title=_("Arms"))
    within: tuple[Factor, ...] = Field((), max_length=3, title=_("Within-subject factors"))
    steps: tuple[AnyStep, ...] = Field((), max_length=200, title=_("Steps"))
    scales: tuple[Scale, ...] = Field((), max_length=100, title=_("Scales"))
    quotas: tuple[Quota, ...] = Field((), max_length=100, title=_("Quotas"))
    payment: Payment = Field(default_factory=Payment, title=_("Payment"))
    exclusions: Exclusions = Field(default_factory=Exclusions, title=_("Exclusions"))
    comparisons: tuple[Comparison, ...] = Field((), max_length=100, title=_("Comparisons"))
    bots: Bots = Field(default_factory=Bots, title=_("Bots"))
    language: str = Field("", pattern="^([a-z]{2,3})?$", title=_("Language"))
    translations: dict[Annotated[str, AfterValidator(_offered)], dict[str, Prose]] = Field(
        default_factory=dict, title=_("Translations")
    )
    """By language, then by original text."""

    @model_validator(mode="after")
    def _has_a_language(self) -> Self:
        if self.translations and not self.language:
            raise InputError(_("A study with translations must name its own language, such as en."))
        return self

    @cached_property
    def words(self) -> Words:
        return Words(self)

    def pages(
        self, arm: str | None = None, orders: Mapping[str, Sequence[str]] | None = None
    ) -> Iterator[Page]:
        """In order, before any `show_if`. With no arm, the pages of all arms."""
        factors = {factor.name: factor for factor in self.within}
        for name, neighbours in groupby(self.steps, lambda step: step.within):
            steps = [s for s in neighbours if arm is None or not s.arms or arm in s.arms]
            if name is None:
                yield from map(Page, steps)
                continue
            conditions = {condition.name: condition for condition in factors[name].conditions}
            for condition in (orders or {}).get(name, conditions):
                yield from (Page(step, conditions[condition]) for step in steps)

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Everything that steps record. Steps for different arms may share a variable."""
        found: dict[str, Column] = {}
        for page in self.pages():
            for variable in page.step.variables():
                name = page.column(variable.name)
                found.setdefault(name, Column(name, variable, page))
        return found

    @cached_property
    def scores(self) -> dict[str, Score]:
        """By column. A scale with problems has none."""
        return {score.name: score for scale in self.scales for score in scale.scores(self)}
