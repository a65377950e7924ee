"""Whether the parts of a design fit together. A study with problems cannot be launched."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from math import inf
from typing import Any

from pydantic.fields import FieldInfo

from foundation.languages import OFFERED
from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt
from studies import prose
from studies.columns import RESERVED
from studies.definition.design import Design, Page
from studies.definition.faults import Problem, spell
from studies.definition.recruiting import Bonus
from studies.definition.rules import Rule
from studies.definition.shapes import Place, extra, fields_of, parts_of
from studies.definition.spec import Spec
from studies.definition.variables import Variable, column_name
from studies.naming import given_by, names_to_pick, scores_of

type _Found = Iterator[tuple[Place, Message]]
type _Known = Mapping[str, Variable]

_USUAL_PICKS = {
    **dict.fromkeys(("variable", "outcome", "before", "items", "reversed"), "variable"),
    "arms": "arm",
    "within": "factor",
}
_UNKNOWN = {
    "variable": _("There is no answer or score called “%(name)s”."),
    "arm": _("There is no arm called “%(name)s”."),
    "factor": _("There is no factor called “%(name)s”."),
    "condition": _("There is no condition called “%(name)s”."),
    "step": _("There is no step called “%(name)s”."),
}
_NEVER_PIPED = ("unit", "statements", "agenda", "description")
_READ_OFF_THE_PAGES = ("quotas", "payment", "exclusions")


def problems(design: Design) -> list[Problem]:
    found = list(_missing_parts(design))
    if not found:  # Pages cannot be laid out without their arms and factors.
        found = [*_order(design), *_names(design), *_pages(design), *_other_parts(design)]
        found += _translations(design)
    unique = {(place, str(cause)): cause for place, cause in found}
    return [Problem(place, cause, spell(place, design)) for (place, _text), cause in unique.items()]


def picks(name: str, info: FieldInfo) -> str:
    """The sort of thing that a field names, if it names any."""
    return str(extra(info, "picks") or _USUAL_PICKS.get(name, ""))


def _references(part: Spec) -> Iterator[tuple[str, str, str]]:
    for field, (info, _shape) in fields_of(type(part)).items():
        if sort := picks(field, info):
            value = getattr(part, field)
            for name in value if isinstance(value, tuple) else (value,):
                if name and isinstance(name, str):
                    yield field, sort, name


def _missing_parts(design: Design) -> _Found:
    names = names_to_pick(design)
    for place, part in parts_of(design):
        for field, sort, name in _references(part):
            if sort != "variable" and name not in names[sort]:
                yield (*place, field), Message(_UNKNOWN[sort], {"name": name})


def _order(design: Design) -> _Found:
    first = design.steps[0] if design.steps else None
    if not first or first.kind != "consent" or first.arms or first.show_if or first.within:
        yield ("steps",), Message(_("The first step must ask everybody for their consent."))
    runs = Counter(name for name, _steps in groupby(step.within for step in design.steps))
    for index, factor in enumerate(design.within):
        if runs[factor.name] > 1:
            yield ("within", index), Message(_("The steps that it repeats must be neighbours."))
        if not runs[factor.name]:
            yield ("within", index), Message(_("No step is repeated for its conditions."))


def _names(design: Design) -> _Found:
    twice = _("The name “%(name)s” is used twice. Give one of them another.")
    lists: list[tuple[Place, tuple[Any, ...]]] = [
        ((section,), getattr(design, section))
        for section in ("arms", "within", "steps", "scales", "quotas")
    ]
    lists += [(("within", n, "conditions"), f.conditions) for n, f in enumerate(design.within)]
    for place, items in lists:
        seen = set()
        for index, item in enumerate(items):
            if item.name in seen:
                yield (*place, index), Message(twice, {"name": item.name})
            seen.add(item.name)

    everyone = {arm.name for arm in design.arms} or {""}
    taken = dict.fromkeys(given_by(design), (everyone, None))
    recorded: list[tuple[Place, str, set[str], Any]] = [
        (("steps", index), variable.name, set(step.arms) or everyone, _meaning(variable))
        for index, step in enumerate(design.steps)
        for variable in step.variables()
    ]
    recorded += [(("scales", n), s.name, everyone, None) for n, s in enumerate(design.scales)]
    for place, name, arms, meaning in recorded:
        earlier_arms, earlier_meaning = taken.get(name, (set(), meaning))
        if name in RESERVED:
            cause = _("The name “%(name)s” is kept for a column of the export. Choose another.")
            yield place, Message(cause, {"name": name})
        elif arms & earlier_arms:
            yield place, Message(twice, {"name": name})
        elif meaning != earlier_meaning:
            cause = _("Arms can share the name “%(name)s” only if it has the same answers in each.")
            yield place, Message(cause, {"name": name})
        taken[name] = (arms | earlier_arms, meaning)


def _meaning(variable: Variable) -> tuple[Any, ...]:
    return variable.kind, sorted(map(str, variable.levels)), variable.least, variable.most


def _pages(design: Design) -> _Found:
    everything = names_to_pick(design)["variable"]
    given, scores = given_by(design), scores_of(design)
    known = {name: given[name] for name in given if not _is_of_a_condition(design, name)}
    positions = {id(step): index for index, step in enumerate(design.steps)}
    plain: dict[str, Variable] = {}
    condition = None
    for page in design.pages():
        if page.condition is not condition:
            condition, plain = page.condition, {}
        if condition:
            plain |= {n: given[n] for n in (*condition.values, page.step.within) if n in given}
        yield from _page(
            design, page, ("steps", positions[id(page.step)]), known | plain, everything
        )
        for variable in page.step.variables():
            known[page.column(variable.name)] = plain[variable.name] = variable
        for scale in design.scales:
            if scale.name in scores and all(item in known or item in plain for item in scale.items):
                is_repeated = not all(item in known for item in scale.items)
                name = column_name(scale.name, condition.name if condition and is_repeated else "")
                known[name] = plain[scale.name] = scores[scale.name]


def _is_of_a_condition(design: Design, name: str) -> bool:
    return name != "arm" and not any(name in arm.values for arm in design.arms)


def _page(design: Design, page: Page, top: Place, known: _Known, everything: _Known) -> _Found:
    step = page.step
    own = {variable.name: variable for variable in step.variables()}
    if step.max_seconds is not None and step.max_seconds <= step.min_seconds:
        yield (*top, "max_seconds"), Message(_("The most seconds must be more than the least."))
    asked = known.keys() | own.keys()
    own |= {s.name: everything[s.name] for s in design.scales if asked.issuperset(s.items)}
    with_own = {**known, **own}
    for place, part in parts_of(step, top):
        # A step's own show_if is settled before the page; its other rules see the page's answers.
        usable = known if place[2:3] == ("show_if",) else with_own
        used = [(f, name, usable) for f, sort, name in _references(part) if sort == "variable"]
        for field in type(part).model_fields:
            value = getattr(part, field)
            texts = value if isinstance(value, tuple) else (value,)
            piped = [n for text in texts if isinstance(text, str) for n in prose.names_in(text)]
            if piped and not _can_pipe(page, part, field):
                cause = _("“%(name)s” cannot be piped in here. Put it in the step's text.")
                yield (*place, field), Message(cause, {"name": piped[0]})
            used += [(field, name, known) for name in piped]
        for field, name, available in used:
            if name not in available:
                later = _("“%(name)s” is not known yet on this page. Ask for it on an earlier one.")
                cause = later if name in everything else _UNKNOWN["variable"]
                yield (*place, field), Message(cause, {"name": name})
        yield from _own(design, place, part, usable)


def _can_pipe(page: Page, part: Spec, field: str) -> bool:
    if field == "title":  # A discussion has one heading for its whole group.
        return part is page.step and page.step.kind != "deliberation"
    return field not in _NEVER_PIPED


def _other_parts(design: Design) -> _Found:
    everything = names_to_pick(design)["variable"]
    for place, part in parts_of(design):
        if place and place[0] != "steps":
            unusable = [
                ((*place, field), cause)
                for field, sort, name in _references(part)
                if sort == "variable" and (cause := _unusable(design, place, name, everything))
            ]
            yield from unusable or _own(design, place, part, everything)


def _unusable(design: Design, place: Place, name: str, everything: _Known) -> Message | None:
    """Away from its pages, what is repeated has a value only under one of its conditions."""
    if name not in everything:
        return Message(_UNKNOWN["variable"], {"name": name})
    if place[0] not in _READ_OFF_THE_PAGES:
        return None
    if repeats := [each for each in everything if each.startswith(f"{name}__")]:
        cause = _("“%(name)s” is repeated for each condition. Name one of: %(possible)s.")
        return Message(cause, {"name": name, "possible": ", ".join(repeats)})
    if name in given_by(design) and _is_of_a_condition(design, name):
        return Message(_("“%(name)s” is known only on the repeated pages."), {"name": name})
    return None


def _translations(design: Design) -> _Found:
    for language, known in design.words.in_use().items():
        for original, text in known.items():
            try:
                design.words.check_name(original, text)
            except InputError as refusal:
                cause = _("The translation of “%(text)s” into %(language)s: %(problem)s")
                facts = {"text": excerpt(original), "language": OFFERED[language].name}
                yield (), Message(cause, facts | {"problem": refusal.cause})


def _own(design: Design, place: Place, part: Spec, known: _Known) -> _Found:
    if isinstance(part, Rule) and part.variable in known:
        yield from (((*place, "value"), cause) for cause in _rule(part, known[part.variable]))
    if isinstance(part, Bonus) and part.per in known and not known[part.per].is_numeric:
        cause = _("The answer to “%(item)s” is not a number.")
        yield (*place, "per"), Message(cause, {"item": part.per})
    if own_problems := getattr(part, "problems", None):
        yield from ((place, cause) for cause in own_problems(design))


def _rule(rule: Rule, variable: Variable) -> Iterator[Message]:
    """A rule that could never hold would silently hide a page or withhold a bonus."""
    if rule.test in ("answered", "not_answered"):
        return
    wanted = rule.value if isinstance(rule.value, tuple) else (rule.value,)
    about = {"name": rule.variable}
    if rule.value in (None, "", ()):
        yield Message(_("Give a value to compare “%(name)s” with."), about)
    elif variable.ticks:
        yield Message(
            _("“%(name)s” can have several ticks. Test one of these for true: %(possible)s."),
            about | {"possible": ", ".join(variable.ticks)},
        )
    elif rule.test not in ("is", "is_not") and not variable.is_numeric:
        yield Message(_("“%(name)s” is not a number, so test it with “is” or “is not”."), about)
    elif rule.test not in ("is", "is_not") and not isinstance(rule.value, int | float):
        yield Message(_("Compare “%(name)s” with one number."), about)
    elif variable.kind == "boolean" and any(value not in (True, False) for value in wanted):
        yield Message(_("Compare “%(name)s” with true or false."), about)
    elif variable.is_numeric and any(isinstance(value, str) for value in wanted):
        yield Message(_("Compare “%(name)s” with a number."), about)
    elif variable.is_numeric and not _is_in_reach(rule, variable):
        yield Message(_("No answer that “%(name)s” allows can meet this test."), about)
    elif variable.kind == "category" and variable.levels:
        possible = [str(level) for level in variable.levels]
        for value in wanted:
            if str(value).casefold() not in map(str.casefold, possible):
                yield Message(
                    _("“%(name)s” is never “%(value)s”. It is one of: %(possible)s."),
                    about | {"value": value, "possible": ", ".join(possible)},
                )


def _is_in_reach(rule: Rule, variable: Variable) -> bool:
    least = -inf if variable.least is None else variable.least
    most = inf if variable.most is None else variable.most
    wanted = rule.value if isinstance(rule.value, tuple) else (rule.value,)
    inside = [value for value in wanted if isinstance(value, float | int) and least < value < most]
    return any(rule.holds({rule.variable: answer}) for answer in (least, most, *inside))
