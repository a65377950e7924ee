"""What is wrong with a design, and where, in words that a researcher can act on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from foundation.messages import InputError, Message, _
from studies.definition.shapes import Place

_WHOLE, _NUMBER = _("This must be a whole number."), _("This must be a number, such as 2.5.")
_YES_OR_NO, _NEEDED = _("This must be true or false."), _("This is needed.")
_FIELDS = _("This must be a set of “name: value” lines.")
_CAUSES = {
    "missing": _NEEDED,
    "string_too_short": _NEEDED,
    "string_too_long": _("This can have at most %(max_length)s characters."),
    "string_type": _("This must be text. In a file, put it in quotation marks."),
    "too_short": _("This needs at least %(min_length)s."),
    "too_long": _("This can have at most %(max_length)s."),
    "greater_than": _("This must be more than %(gt)s."),
    "greater_than_equal": _("This must be at least %(ge)s."),
    "less_than": _("This must be less than %(lt)s."),
    "less_than_equal": _("This must be at most %(le)s."),
    "literal_error": _("This must be %(expected)s."),
    "tuple_type": _("This must be a list."),
    "extra_forbidden": _("There is no such setting here."),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number", "decimal_parsing"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _YES_OR_NO),
    **dict.fromkeys(("dict_type", "model_type"), _FIELDS),
}
_NAME = _("Use small letters, digits and single underscores, starting with a letter: “age_2”.")


@dataclass(frozen=True)
class Problem:
    place: Place
    cause: Message
    where: str = ""

    def render(self, translate: Callable[[str], str] = str) -> str:
        cause = self.cause.render(translate)
        return f"{self.where}: {cause}" if self.where else cause

    def __str__(self) -> str:
        return self.render()


def spell(place: Place, data: Any) -> str:
    """As `steps › mood › questions › 2`, with names for positions wherever parts have them."""
    words = []
    for key in place:
        if isinstance(key, int) and isinstance(data, list | tuple) and key < len(data):
            data = data[key]
            name = data.get("name") if isinstance(data, dict) else getattr(data, "name", None)
            words.append(str(name or key + 1)[:40])
        else:
            data = data.get(key) if isinstance(data, dict) else getattr(data, str(key), None)
            words.append(str(key)[:40])
    return " › ".join(words)


def problems_in(error: ValidationError, data: Any) -> list[Problem]:
    """One for each place. A list is not called too short because its only item is faulty."""
    found: dict[Place, Problem] = {}
    above: set[Place] = set()
    for detail in error.errors(include_url=False):
        place, context = _place(detail["loc"], data, detail["type"]), detail.get("ctx", {})
        if isinstance(refusal := context.get("error"), InputError):
            cause = refusal.cause
        elif str(context.get("pattern")).startswith("^[a-z][a-z0-9]*"):
            cause = Message(_NAME)
        elif detail["type"] in _CAUSES:
            cause = Message(_CAUSES[detail["type"]], context)
        else:
            cause = Message("%(cause)s.", {"cause": detail["msg"]})
        if place not in above:
            found.setdefault(place, Problem(place, cause, spell(place, data)))
        above.update(place[:length] for length in range(len(place)))
    return list(found.values())


def _place(location: Place, data: Any, kind: str) -> Place:
    """Without the names that pydantic gives to the members of a union."""
    place: list[str | int] = []
    for key in location:
        in_list = isinstance(data, list) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, dict) and key in data):
            data = data[key]
            place.append(key)
    if kind == "missing" and isinstance(data, dict):
        place.append(location[-1])
    return tuple(place)
