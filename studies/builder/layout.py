"""A part's values as the controls of a form."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from studies.builder.typed import ANY_OF, is_a_label
from studies.checking import picks
from studies.definition.design import Design
from studies.definition.faults import Problem
from studies.definition.rules import Rule
from studies.definition.shapes import Shape, extra, fields_of
from studies.definition.spec import Spec
from studies.definition.words import FIELDS as TRANSLATING
from studies.describing import TESTS, kind_title, label_of, word_for

_FOLDED = frozenset(
    {
        "arms",
        "within",
        "show_if",
        "min_seconds",
        "max_seconds",
        "screen_out_if",
        "hint",
        "start",
        "stays",
        "alone",
    }
)


@dataclass
class Control:
    key: str
    label: str
    hint: str
    widget: str = "text"
    value: Any = ""
    options: list[tuple[str, str]] = field(default_factory=list)
    """To choose from. For a list of parts, the kinds that can be added."""
    rows: list["Part"] = field(default_factory=list)
    error: str = ""
    takes_labels: bool = False
    is_set: bool = False
    has_focus: bool = False


@dataclass
class Part:
    key: str
    heading: str
    kind: str
    controls: list[Control]
    folded: list[Control]
    error: str
    is_open: bool
    is_fold_open: bool
    has_focus: bool


class Layout:
    def __init__(self, names: dict[str, dict[str, Any]], faults: list[Problem], focus: str) -> None:
        self.names, self.focus = names, focus
        self.faults = {".".join(map(str, f.place)): f.cause.render(gettext) for f in faults}
        self.errors: list[tuple[str, str, str]] = []
        """The key, label and cause of each fault, for the summary."""

    def part(self, data: dict[str, Any], shape: Shape, key: str = "") -> Part:
        spec = shape.class_of(data.get("kind")) or Spec
        shown: list[Control] = []
        folded: list[Control] = []
        fields = fields_of(spec)
        for name in sorted(fields, key=lambda name: name == "name"):
            info, inner = fields[name]
            if name in ("kind", "format", *TRANSLATING) or (
                spec is Design and (inner.item or inner).spec
            ):
                continue
            control = self._control(spec, name, info, inner, data, f"{key}.{name}".lstrip("."))
            (folded if name in _FOLDED or extra(info, "folded") else shown).append(control)
        title = kind_title(spec)
        words = Truncator(label_of(data)).chars(70)
        return Part(
            key=key,
            heading=f"{title}: {words}" if title and words else title or words,
            kind=data["kind"] if shape.kinds else "",
            controls=shown,
            folded=folded,
            error=self._error(key, words or title),
            is_open=self._is_wanted(key) or not words,
            is_fold_open=any(control.is_set or self._is_wanted(control.key) for control in folded),
            has_focus=bool(key) and key == self.focus,
        )

    def _is_wanted(self, key: str) -> bool:
        return any(f"{other}.".startswith(f"{key}.") for other in (self.focus, *self.faults))

    def _error(self, key: str, label: str) -> str:
        """The faults of this key, and those within it that no control has claimed."""
        claimed = [other for other, _label, _cause in self.errors]
        inside = [k for k in self.faults if not key or f"{k}.".startswith(f"{key}.")]
        mine = [k for k in inside if not any(f"{k}.".startswith(f"{c}.") for c in claimed)]
        cause = " ".join(dict.fromkeys(self.faults[k] for k in mine))
        if cause:
            self.errors.append((key, label, cause))
        return cause

    def _control(
        self,
        spec: type[Spec],
        name: str,
        info: FieldInfo,
        shape: Shape,
        data: dict[str, Any],
        key: str,
    ) -> Control:
        usual = None if info.is_required() else info.get_default(call_default_factory=True)
        usual = to_jsonable_python(usual)
        value = data.get(name, usual)
        label = gettext(info.title) if info.title else name.replace("_", " ").capitalize()
        control = Control(key, label, gettext(info.description) if info.description else "")
        control.is_set, control.has_focus = value != usual, key == self.focus
        control.value = "" if value is None else _as_text(value)
        if shape.item and shape.item.spec:
            control.widget, control.takes_labels = "rows", is_a_label(shape.item)
            control.rows = [
                self.part(row, shape.item, f"{key}.{n}") for n, row in enumerate(value or ())
            ]
            kinds = shape.item.kinds.by_name if shape.item.kinds else {}
            control.options = [(kind, kind_title(each)) for kind, each in kinds.items()]
        elif shape.spec:
            control.widget, control.rows = "part", [self.part(value or {}, shape, key)]
        elif sort := picks(name, info):
            self._picker(control, sort, value, is_list=bool(shape.item))
        elif shape.choices:
            control.widget = "select"
            control.options = [("", gettext("None"))] if shape.is_optional else []
            control.options += [
                (str(choice), gettext(TESTS[choice]) if spec is Rule else word_for(choice, info))
                for choice in shape.choices
            ]
        else:
            _plain(control, name, info, shape, value)
        control.error = self._error(key, label)
        return control

    def _picker(self, control: Control, sort: str, value: Any, *, is_list: bool) -> None:
        chosen = list(value or ()) if is_list else [value] if value else []
        known = self.names[sort]
        # Those already chosen come first and in their order, so that saving changes nothing.
        for name in dict.fromkeys([*chosen, *known] if is_list else [*known, *chosen]):
            words = Truncator(label_of(vars(known[name])) if name in known else "").chars(60)
            control.options.append((name, f"{name}: {words}" if words and words != name else name))
        if is_list:
            control.widget, control.value = "boxes", chosen
        else:
            control.widget = "select"
            control.options.insert(0, ("", gettext("None")))


def _plain(control: Control, name: str, info: FieldInfo, shape: Shape, value: Any) -> None:
    hint = ""
    if shape.types == {bool} and not shape.item:
        control.widget, control.value = "box", bool(value)
    elif shape.entry:
        control.widget, hint = "lines", gettext("One on each line, with a colon: “price: 20”.")
        if shape.entry[0].types == {int}:
            hint = gettext("One on each line, with a colon: “1: Not at all”.")
    elif shape.item and shape.types:
        hint = gettext("A number or an answer’s words. For one of several: “red | blue”.")
        control.value = control.value.replace("\n", ANY_OF)
    elif shape.item:
        control.widget, hint = "lines", gettext("One on each line.")
    elif shape.is_prose:
        control.widget = "prose"
    elif extra(info, "format") == "lines" or "\n" in control.value:
        control.widget = "lines"
    elif shape.types <= {int, float}:
        control.widget = "number"
    elif name == "name" and info.is_required():
        hint = gettext("Leave it empty, and one is made for you.")
    control.hint = f"{control.hint} {hint}".strip()


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_as_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
