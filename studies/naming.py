"""The names that a design gives to things, and new ones that do not clash with them."""

import re
from collections.abc import Collection
from typing import Any

from foundation.slugs import plain_slug
from studies.columns import RESERVED
from studies.definition.design import Design
from studies.definition.shapes import parts_of
from studies.definition.variables import Variable, column_name

_FILLERS = frozenset(
    "a an and are did do does for how i in is it of or the this to was were what which with "  # noqa: SIM905
    "you your".split()
)


def given_by(design: Design) -> dict[str, Variable]:
    """What pages know without asking: the arm, the condition, and their values."""
    found = {}
    levels = [*design.arms, *(level for factor in design.within for level in factor.conditions)]
    for name in dict.fromkeys(name for level in levels for name in level.values):
        is_text = any(isinstance(level.values.get(name), str) for level in levels)
        found[name] = Variable(name, "", "text" if is_text else "number")
    if design.arms:
        found["arm"] = Variable("arm", "", "category", {a.name: a.label for a in design.arms})
    for factor in design.within:
        conditions: dict[int | str, str] = {c.name: c.label for c in factor.conditions}
        found[factor.name] = Variable(factor.name, "", "category", conditions)
    return found


def scores_of(design: Design) -> dict[str, Variable]:
    return {scale.name: Variable(scale.name, scale.label, "number") for scale in design.scales}


def names_to_pick(design: Design) -> dict[str, dict[str, Any]]:
    """By sort of thing. It works on a draft whose parts do not fit together yet."""
    conditions = {factor.name: factor.conditions for factor in design.within}
    variables = given_by(design)
    repeats = {}
    for step in design.steps:
        for variable in step.variables():
            variables.setdefault(variable.name, variable)
            repeats[variable.name] = conditions.get(step.within or "", ())
    variables |= scores_of(design)
    for scale in design.scales:
        repeats[scale.name] = max((repeats.get(item, ()) for item in scale.items), key=len)
    for name, levels in repeats.items():
        variables |= {column_name(name, level.name): variables[name] for level in levels}
    return {
        "variable": variables,
        "arm": {arm.name: arm for arm in design.arms},
        "factor": {factor.name: factor for factor in design.within},
        "condition": {level.name: level for levels in conditions.values() for level in levels},
        "step": {step.name: step for step in design.steps},
    }


def suggest(words: str, fallback: str, taken: Collection[str]) -> str:
    """`How fair was the result?` becomes `fair_result`."""
    every = re.findall(r"[a-z0-9]+", plain_slug(words[:200]))
    stem = "_".join(([word for word in every if word not in _FILLERS] or every)[:3])
    if not stem[:1].isalpha():
        stem = f"{fallback}_{stem}"
    return unused(stem, taken)


def unused(stem: str, taken: Collection[str]) -> str:
    name = stem = stem[:34].rstrip("_")
    number = 1
    while name in taken or name in RESERVED:
        number += 1
        name = f"{stem}_{number}"
    return name


def names_in_use(design: Design) -> set[str]:
    parts = (getattr(part, "name", "") for _place, part in parts_of(design))
    return {*parts, *names_to_pick(design)["variable"]}
