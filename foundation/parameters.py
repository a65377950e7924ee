"""Settings declared once, on a frozen dataclass, for a form, a command and their checks."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from foundation.messages import InputError, _
from foundation.tables.text import excerpt

_ANSWERS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_NUMBER = re.compile(r"[-+]?(\d[\d_]{0,30}(\.\d{0,30})?|\.\d{1,30})(e[-+]?\d{1,3})?")
_RANGE = re.compile(r"(\S+?)(?:\.\.| to )(\S+?)(?:(?::| by | step )(\S+))?")


@dataclass(frozen=True)
class Parameter:
    label: str
    help: str
    default: Any
    """Its type is the parameter's: bool, int, float or, with `choices`, str."""
    least: float = 0
    most: float = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    """The label of each value."""
    advanced: bool = False
    """A form folds it away."""

    @property
    def kind(self) -> type:
        return type(self.default)

    def checked(self, name: str, value: object) -> Any:
        """The value, which may be as somebody typed it, in the parameter's own type."""
        text = str(value).strip().lower()
        facts: dict[str, Any] = {"name": name, "text": excerpt(value)}
        if self.choices:
            for key in self.choices:
                if _key(key) == _key(text):
                    return key
            template = _("“%(name)s” must be one of %(known)s, not “%(text)s”.")
            raise InputError(template, known=", ".join(self.choices), **facts)
        if self.kind is bool:
            if text not in _ANSWERS:
                raise InputError(_("“%(name)s” must be true or false, not “%(text)s”."), **facts)
            return _ANSWERS[text]
        exact = Decimal(text) if _NUMBER.fullmatch(text) else None
        # Where that could be a thousand, “1.000” is not taken for 1.
        may_be_thousands = self.most >= 1000 and re.fullmatch(r"[1-9]\d{0,2}\.000", text)
        if self.kind is int and (exact is None or exact != int(exact) or may_be_thousands):
            raise InputError(_("“%(name)s” must be a whole number, not “%(text)s”."), **facts)
        if exact is None:
            template = _("“%(name)s” must be a number such as 0.5, not “%(text)s”.")
            raise InputError(template, **facts)
        amount = self.kind(exact)
        if not self.least <= amount <= self.most:
            template = _("“%(name)s” must be from %(least)s to %(most)s.")
            raise InputError(template, name=name, least=self.least, most=self.most)
        return amount

    def several(self, name: str, text: str, most: int) -> list[Any]:
        """From a list (“1, 2, 5”), a range (“0..1:0.25”, “0 to 1 by 0.25”), both, or “all”."""
        text = " ".join(text.lower().split())
        if text == "all" and "all" not in self.choices and self.kind in (str, bool):
            return list(self.choices or (False, True))
        if self.kind in (int, float):
            _refuse_doubtful_commas(name, text)
        values: list[Any] = []
        for part in filter(None, map(str.strip, re.split("[,;]", text))):
            if self.kind in (int, float) and (span := _RANGE.fullmatch(part)):
                values += self._span(name, span[1], span[2], span[3], most)
            else:
                values += [self.checked(name, word) for word in part.split()]
            if len(values) > most:
                raise _too_many(name, most)
        return values

    def _span(self, name: str, start: str, end: str, step: str | None, most: int) -> list[Any]:
        first, last = (Decimal(str(self.checked(name, text))) for text in (start, end))
        step = step or ("1" if self.kind is int else "")
        if not _NUMBER.fullmatch(step) or Decimal(step) <= 0 or last < first:
            template = _("A range for “%(name)s” rises by a step, like “0..1:0.25”.")
            raise InputError(template, name=name)
        steps = int((last - first) / Decimal(step))
        if steps >= most:
            raise _too_many(name, most)
        return [
            self.checked(name, (first + Decimal(step) * n).normalize()) for n in range(steps + 1)
        ]


def _refuse_doubtful_commas(name: str, text: str) -> None:
    """“1,000” is not the list of 1 and 0, nor “0,5; 1,5” that of 0, 5, 1 and 5."""
    is_tight = re.search(r"\d,\d", text)
    parted_otherwise = re.search(r";|, |\d \d", text)
    if re.search(r"\d,0\d", text) or (is_tight and parted_otherwise and "." not in text):
        template = _(
            "A comma in “%(text)s” could be part of a number. Write the values of “%(name)s” "
            "like “0.5, 1.5, 2000”."
        )
        raise InputError(template, name=name, text=excerpt(text))


def _too_many(name: str, most: int) -> InputError:
    return InputError(_("“%(name)s” can take %(most)s values at most."), name=name, most=most)


def _key(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def number(
    default: float, least: float, most: float, label: str, help: str = "", *, advanced: bool = False
) -> Any:
    """A whole number if `default` is an int."""
    return _declare(Parameter(label, help, default, least, most, advanced=advanced))


def choice(
    default: str, choices: Mapping[str, str], label: str, help: str = "", *, advanced: bool = False
) -> Any:
    return _declare(Parameter(label, help, default, choices=choices, advanced=advanced))


def switch(default: bool, label: str, help: str = "", *, advanced: bool = False) -> Any:
    return _declare(Parameter(label, help, default, advanced=advanced))


def _declare(parameter: Parameter) -> Any:
    return field(default=parameter.default, metadata={"parameter": parameter})


def parameters_of(settings: Any) -> dict[str, Parameter]:
    """In the order in which the dataclass declares them."""
    return {f.name: f.metadata["parameter"] for f in fields(settings) if "parameter" in f.metadata}


def check(settings: Any) -> None:
    """Refuse the first value that is out of its range."""
    for name, parameter in parameters_of(settings).items():
        parameter.checked(name, getattr(settings, name))


def known_name(name: str, known: Collection[str]) -> str:
    """As it is declared, whatever its case."""
    if (key := _key(name)) in known:
        return key
    facts: dict[str, Any] = {"name": excerpt(name), "known": ", ".join(known)}
    if near := get_close_matches(key[:80], known, 1, 0.75):
        template = _("There is no setting “%(name)s”. Is it “%(near)s”? Choose from: %(known)s.")
        raise InputError(template, near=near[0], **facts)
    raise InputError(_("There is no setting “%(name)s”. Choose from: %(known)s."), **facts)


def assignments(texts: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """From a command's `KEY=VALUE` arguments. The last for a key wins."""
    parts = (text.partition("=") for text in texts)
    return {known_name(name, known): value for name, _equals, value in parts}
