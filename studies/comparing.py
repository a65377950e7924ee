"""What a comparison's names stand for in a design, and which comparisons are worth offering."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.text import Truncator
from django.utils.translation import gettext

from foundation.messages import Message, _
from studies.columns import Measure, measures
from studies.definition.analysis import Comparison
from studies.definition.variables import column_name

if TYPE_CHECKING:
    from studies.definition.design import Design

TIME = "time"
MOST_SUGGESTED = 12
_EARLIER_AND_LATER = {"before": "after", "pre": "post"}


class Names:
    def __init__(self, design: "Design") -> None:
        self.design = design
        self.measures: Mapping[str, Measure] = measures(design)
        self.factors = {factor.name: factor for factor in design.within}
        self.numbers: dict[str, list[str]] = {}
        """The columns of each number: several where it is repeated."""
        for column, measure in self.measures.items():
            if measure.variable.is_numeric:
                self.numbers.setdefault(measure.variable.name, []).append(column)
                self.numbers.setdefault(column, [column])

    def label(self, name: str) -> str:
        measure = self.measures[self.numbers[name][0] if name in self.numbers else name]
        label = Truncator(measure.variable.label).chars(90)
        return name if label in ("", name) else f"{label} ({name})"

    def groups(self, between: str) -> dict[str, str]:
        """Labels by value, in order. Empty if the name does not sort people."""
        if between == "arm":
            return {arm.name: arm.label or arm.name for arm in self.design.arms}
        if between in self.factors:
            return {c.name: c.label or c.name for c in self.factors[between].conditions}
        variable = self.measures[between].variable if between in self.measures else None
        if variable and variable.kind == "boolean":
            return {"False": gettext("No"), "True": gettext("Yes")}
        if variable and variable.kind == "category":
            return {str(value): label for value, label in variable.levels.items()}
        return {}

    def problem(self, comparison: Comparison) -> Message | None:
        between, outcome = comparison.between, comparison.outcome
        used = [outcome, *filter(None, [comparison.before])]
        for name in used:
            if name not in self.numbers:
                return _about(name, _("“%(name)s” cannot be compared: it is no number or score."))
        if comparison.before == outcome:
            return _about(outcome, _("“%(name)s” cannot be compared with itself."))
        if comparison.cluster and comparison.cluster not in self.measures:
            return _about(comparison.cluster, _("Nothing in the study is called “%(name)s”."))
        if between == TIME and comparison.before:
            return None
        groups = self.groups(between)
        if between == TIME and not groups:
            return _about(outcome, _("To compare “%(name)s” over time, name the earlier measure."))
        if len(groups) < 2:
            return _about(between, _("“%(name)s” does not have two groups to compare."))
        if comparison.against and comparison.against not in groups:
            return _about(comparison.against, _("“%(name)s” is none of the groups compared."))
        if between in self.factors and any(
            column_name(outcome, condition) not in self.measures for condition in groups
        ):
            return _about(outcome, _("“%(name)s” is not asked under each of those conditions."))
        return None

    def suggest(self) -> list[Comparison]:
        """Changes first, then scores, then other numbers that are no item or check."""
        minor = {item for scale in self.design.scales for item in scale.items}
        minor |= {f"{step.name}_passed" for step in self.design.steps if step.is_check}
        plain = dict.fromkeys(
            measure.variable.name
            for measure in sorted(self.measures.values(), key=lambda m: m.scale is None)
            if measure.variable.is_numeric and measure.variable.name not in minor
        )
        ways = ["arm", *self.factors]
        offers = [
            Comparison(outcome=later, before=name, between=between)
            for name in plain
            if (later := _later(name)) != name and later in plain
            for between in (*ways, TIME)
        ]
        changes = {name for offer in offers for name in (offer.outcome, offer.before)}
        offers += [
            Comparison(outcome=n, between=b) for n in plain if n not in changes for b in ways
        ]
        return [offer for offer in offers if not self.problem(offer)][:MOST_SUGGESTED]


def _about(name: str, template: str) -> Message:
    return Message(template, {"name": name})


def _later(name: str) -> str:
    return "_".join(_EARLIER_AND_LATER.get(word, word) for word in name.split("_"))
