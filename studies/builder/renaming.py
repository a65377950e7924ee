"""When a question, scale, step, arm or factor is renamed, whatever names it follows."""

from typing import Any

from studies import prose
from studies.checking import picks
from studies.definition.design import Design
from studies.definition.rules import Rule
from studies.definition.shapes import fields_of, parts_of
from studies.definition.variables import column_name
from studies.naming import names_to_pick
from studies.steps import Step

type _Renamed = dict[str, dict[str, str]]
"""By sort of thing, each old name and its new one."""

_SORTS = {
    "steps": ("step",),
    "arms": ("arm",),
    "within": ("factor", "variable"),
    "scales": ("variable",),
}


def follow_renames(before: Design, after: Design, section: str, index: int) -> dict[str, Any]:
    """`after` as a draft, given that only the part at `index` of `section` was edited."""
    draft = after.model_dump(mode="json")
    renamed = _renames(before, after, section, index)
    if not any(renamed.values()):
        return draft
    for place, part in parts_of(after):
        target: Any = draft
        for key in place:
            target = target[key]
        for field, (info, _shape) in fields_of(type(part)).items():
            if sort := picks(field, info):
                target[field] = _swapped(target[field], renamed.get(sort, {}))
            elif field in ("between", "cluster"):
                target[field] = _swapped(target[field], renamed["variable"])
            elif isinstance(target[field], str):
                target[field] = prose.with_names_changed(target[field], renamed["variable"])
        if isinstance(part, Rule) and part.variable == "arm":
            target["value"] = _swapped(target["value"], renamed["arm"])
        if target.get("between") == "arm":
            target["against"] = _swapped(target["against"], renamed["arm"])
    for known in draft["translations"].values():
        for pair in list(known.items()):
            original, text = (prose.with_names_changed(each, renamed["variable"]) for each in pair)
            known[original] = text
    return draft


def _renames(before: Design, after: Design, section: str, index: int) -> _Renamed:
    found: _Renamed = {"variable": {}, "arm": {}}
    old, new = getattr(before, section)[index], getattr(after, section)[index]
    for sort in _SORTS.get(section, ()):
        found[sort] = {old.name: new.name}
    if isinstance(old, Step):
        found["variable"] = _variables(old, new)
    known = names_to_pick(after)
    found["variable"] |= {
        column_name(was, condition): column_name(now, condition)
        for was, now in found["variable"].items()
        for condition in known["condition"]
    }
    # A name that another arm's step still records has not gone.
    return {
        sort: {was: now for was, now in names.items() if was not in known[sort]}
        for sort, names in found.items()
    }


def _variables(old: Step, new: Step) -> dict[str, str]:
    """A question is known again by its words, so one that replaces another takes no rules over."""
    had = {variable.name for variable in old.variables()}
    come = {variable.name: variable for variable in new.variables() if variable.name not in had}
    found = {}
    for was in old.variables():
        alike = [n for n, now in come.items() if (now.label, now.kind) == (was.label, was.kind)]
        after_step = new.name + was.name.removeprefix(old.name)
        if was.name.startswith(old.name) and after_step in come:
            found[was.name] = after_step
        elif len(alike) == 1:
            found[was.name] = alike[0]
    return found


def _swapped(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_swapped(each, names) for each in value]
    return names.get(value, value) if isinstance(value, str) else value
