"""Reading domains, and profiles that add up a weighted worth for each issue."""

from fractions import Fraction
from xml.etree.ElementTree import Element

from foundation.messages import InputError, _
from foundation.tables.text import excerpt
from negotiation.engine.genius.elements import at_most_one, number, share, utility_space
from negotiation.engine.scenario import (
    Domain,
    Issue,
    Preferences,
    as_read,
    check_curve,
    check_issue_count,
    check_level_count,
)

_NOT_ADDITIVE = {"ufun", "hyperrectangle"}


def read_domain(data: bytes) -> Domain:
    """The issues and their levels, spelt as in the file. A profile also serves as its domain."""
    return Domain(tuple(map(_issue, _issue_elements(utility_space(data)))))


def read_profile(data: bytes, domain: Domain) -> Preferences:
    """A party's preferences, in the domain's order. Discount factors are ignored."""
    space = utility_space(data)
    if any(element.tag in _NOT_ADDITIVE for element in space.iter()):
        raise InputError(
            _("This profile is nonlinear. Only those with a weight for each issue can be read.")
        )
    if space.find(".//weight") is None:
        raise InputError(_("This file has no weights. Is it a domain, rather than a profile?"))
    elements = _issue_elements(space)
    own = Domain(tuple(map(_issue, elements)))
    stated = _weights(space, elements)
    weights, curves = [], []
    places = _places([i.name for i in domain.issues], [i.name for i in own.issues])
    for issue, at in zip(domain.issues, places, strict=True):
        order = _places(list(issue.levels), list(own.issues[at].levels), issue.name)
        values = _evaluations(elements[at])
        curve = tuple(values[place] for place in order)
        if not stated[at] and not any(curve):
            curve = (Fraction(1),) * len(curve)  # With no weight, any curve is worth the same.
        check_curve(issue.name, curve)
        weights.append(stated[at])
        curves.append(curve)
    reservation = at_most_one(space, "reservation")
    least = Fraction(0) if reservation is None else share(reservation, "<reservation>")
    return Preferences(tuple(weights), tuple(curves), least)


def _issue_elements(space: Element) -> list[Element]:
    elements = list(space.iter("issue"))
    check_issue_count(len(elements))
    return elements


def _name(issue: Element) -> str:
    return issue.get("name", "")


def _is_integer(issue: Element) -> bool:
    stated = issue.get("type") or issue.get("vtype") or issue.get("etype") or "discrete"
    kind = stated.strip().lower()
    if kind not in ("discrete", "integer"):
        raise InputError(
            _("%(issue)s is of type “%(kind)s”. Only discrete and integer issues can be read."),
            issue=excerpt(_name(issue)),
            kind=excerpt(stated),
        )
    return kind == "integer"


def _issue(element: Element) -> Issue:
    if _is_integer(element):
        return Issue(_name(element), tuple(map(str, _range(element))), ordered=True)
    levels = tuple(item.get("value", "") for item in element.findall("item"))
    return Issue(_name(element), levels, element.get("ordered", "").lower() == "true")


def _range(issue: Element) -> range:
    inner = at_most_one(issue, "range")
    holder = issue if inner is None or "lowerbound" in issue.attrib else inner
    low, high = (number(holder, bound, _name(issue)) for bound in ("lowerbound", "upperbound"))
    if not (low.is_integer() and high.is_integer()):
        raise InputError(
            _("The bounds of %(issue)s must be whole numbers."), issue=excerpt(_name(issue))
        )
    check_level_count(_name(issue), int(high - low) + 1)
    return range(int(low), int(high) + 1)


def _evaluations(issue: Element) -> list[Fraction]:
    name = _name(issue)
    if not _is_integer(issue):
        items = issue.findall("item")
        return [number(item, "evaluation", f"{name}: {item.get('value')}") for item in items]
    line = at_most_one(issue, "evaluator")
    if line is None or line.get("ftype", "linear").lower() != "linear":
        raise InputError(_("%(issue)s needs a linear <evaluator>."), issue=excerpt(name))
    levels = _range(issue)
    if "parameter1" in line.attrib:  # Older files count from 0, newer from the lower bound.
        slope, start, origin = number(line, "parameter1", name), number(line, "parameter0", name), 0
    else:
        slope, start, origin = number(line, "slope", name), number(line, "offset", name), levels[0]
    return [min(max(start + slope * (x - origin), Fraction(0)), Fraction(1)) for x in levels]


def _weights(space: Element, issues: list[Element]) -> list[Fraction]:
    """Each issue's weight: the one that bears its index."""
    by_index: dict[Fraction, list[Element]] = {}
    for weight in space.iter("weight"):
        by_index.setdefault(number(weight, "index", "<weight>"), []).append(weight)
    weights = []
    for issue in issues:
        name = _name(issue)
        found = by_index.pop(number(issue, "index", name), [])
        if len(found) != 1:
            raise InputError(
                _("%(issue)s needs an index of its own, and one <weight> with that index."),
                issue=excerpt(name),
            )
        weights.append(share(found[0], f"<weight> ({name})"))
        if weights[-1] < 0:
            raise InputError(_("The weight of %(issue)s is less than 0."), issue=excerpt(name))
    for objective in space.findall("objective"):
        # The objective that holds every issue scales them all alike, so its weight does nothing.
        if "index" in objective.attrib and by_index and _holds_all(objective, issues):
            by_index.pop(number(objective, "index", "<objective>"), None)
    if by_index:
        raise InputError(
            _("The <weight> with index %(index)s is not an issue's. Only issues can have weights."),
            index=next(iter(by_index)),
        )
    return weights


def _holds_all(objective: Element, issues: list[Element]) -> bool:
    return list(objective.iter("issue")) == issues


def _places(wanted: list[str], found: list[str], issue: str | None = None) -> list[int]:
    """Where each of the domain's names stands among the profile's: of issues, or of levels."""
    exact = {as_read(name): at for at, name in enumerate(found)}
    folded = {name.casefold(): at for name, at in exact.items()}
    places: dict[int, None] = {}
    for name in map(as_read, wanted):
        at = exact.get(name, folded.get(name.casefold()))
        if at is None or at in places:
            raise InputError(
                _("The domain has %(name)s, but this profile does not."), name=_path(issue, name)
            )
        places[at] = None
    for at, name in enumerate(found):
        if at not in places:
            raise InputError(
                _("This profile has %(name)s, but the domain does not."), name=_path(issue, name)
            )
    return list(places)


def _path(issue: str | None, name: str) -> str:
    return f"“{excerpt(name)}”" if issue is None else f"“{excerpt(issue)}: {excerpt(name)}”"
