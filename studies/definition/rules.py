"""Tests on earlier answers: for showing a page or a question, and for quotas and bonuses."""

import operator
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.definition.spec import Line, Spec
from studies.definition.variables import DECLINED, Value, Values

_ORDERINGS = {
    "below": operator.lt,
    "at_most": operator.le,
    "at_least": operator.ge,
    "above": operator.gt,
}


class Rule(Spec):
    variable: Line = Field(title=_("Answer or score"))
    test: Literal[
        "is", "is_not", "below", "at_most", "at_least", "above", "answered", "not_answered"
    ] = Field("is", title=_("Test"))
    value: bool | int | float | Line | tuple[bool | int | float | Line, ...] | None = Field(
        None, title=_("Value")
    )
    """With `is` and `is_not`, a list stands for any one of its values."""

    def holds(self, values: Values) -> bool:
        """Of a question that was not answered, nothing holds but `not_answered`."""
        given = values.get(self.variable)
        if given is None or given == DECLINED:
            return self.test == "not_answered"
        if self.test in _ORDERINGS:
            if isinstance(given, str) or not isinstance(self.value, int | float):
                return False
            return bool(_ORDERINGS[self.test](given, self.value))
        if self.test in ("is", "is_not"):
            wanted = self.value if isinstance(self.value, tuple) else (self.value,)
            return any(_same(given, value) for value in wanted) == (self.test == "is")
        return self.test == "answered"


def all_hold(rules: Iterable[Rule], values: Values) -> bool:
    return all(rule.holds(values) for rule in rules)


def _same(given: Value, wanted: Value) -> bool:
    if isinstance(given, str):
        return given.strip().casefold() == str(wanted).casefold()
    return given == wanted
