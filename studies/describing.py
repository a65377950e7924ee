"""Parts of a design in words, for the builder and the protocol."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.utils.translation import gettext
from pydantic.fields import FieldInfo

from foundation.messages import _
from studies.definition.rules import Rule
from studies.definition.shapes import extra, fields_of
from studies.definition.spec import Spec

TESTS = {
    "is": _("is"),
    "is_not": _("is not"),
    "below": _("is below"),
    "at_most": _("is at most"),
    "at_least": _("is at least"),
    "above": _("is above"),
    "answered": _("was answered"),
    "not_answered": _("was not answered"),
}


def kind_title(spec: type[Spec]) -> str:
    title = getattr(spec, "kind_title", "")
    return gettext(title) if title else ""


def label_of(part: Mapping[str, Any]) -> str:
    keys = (
        ("title", "name") if "title" in part else ("label", "text", "name", "outcome", "variable")
    )
    return str(next((part[key] for key in keys if part.get(key)), ""))


def word_for(choice: Any, info: FieldInfo) -> str:
    label = (extra(info, "labels") or {}).get(choice)
    return gettext(label) if label else str(choice).replace("_", " ").capitalize()


def rule_in_words(rule: Rule) -> str:
    values = rule.value if isinstance(rule.value, tuple) else (rule.value,)
    wanted = "" if "answered" in rule.test else gettext(" or ").join(map(_written, values))
    return f"{rule.variable} {gettext(TESTS[rule.test])} {wanted}".strip()


def settings_of(
    part: Spec, skip: Collection[str] = (), *, usual_too: bool = False
) -> list[tuple[str, list[str]]]:
    """Each field's label and lines. Defaults are there if asked for, unless they are 0 or off."""
    found = []
    for name, (info, shape) in fields_of(type(part)).items():
        value = getattr(part, name)
        is_usual = value == info.get_default(call_default_factory=True)
        if name in skip or name == "kind" or value in (None, "", (), {}):
            continue
        if (usual_too and value) or not is_usual:
            lines = [word_for(value, info)] if shape.choices else list(_lines(value))
            found.append((gettext(info.title or name), lines))
    return found


def _lines(value: Any) -> Iterable[str]:
    if isinstance(value, tuple):
        lines = [", ".join(_lines(each)) for each in value]
        return lines if isinstance(value[0], Spec) else [" · ".join(lines)]
    if isinstance(value, Rule):
        return [rule_in_words(value)]
    if isinstance(value, Spec):
        return ["; ".join(f"{label}: {' / '.join(lines)}" for label, lines in settings_of(value))]
    if isinstance(value, dict):
        return [f"{key}: {_written(each)}" for key, each in value.items()]
    if isinstance(value, bool):
        return [gettext("Yes") if value else gettext("No")]
    return [_written(value)]


def _written(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
