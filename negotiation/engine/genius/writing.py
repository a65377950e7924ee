"""Writing domains and profiles, with every issue as a discrete one."""

import math
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from negotiation.engine.scenario import Domain, Preferences

_LARGEST_JAVA_INT = 2**31 - 1


def write_domain(domain: Domain) -> bytes:
    template = Element("negotiation_template")
    template.append(_space(domain)[0])
    return _serialised(template)


def write_profile(preferences: Preferences, domain: Domain) -> bytes:
    space, objective = _space(domain)
    for issue, curve in zip(objective, preferences.curves, strict=True):
        for item, evaluation in zip(issue, _evaluations(curve), strict=True):
            item.set("evaluation", evaluation)
    total = sum(preferences.weights)
    for index, weight in enumerate(preferences.weights, 1):
        SubElement(objective, "weight", {"index": str(index), **_share(weight / total)})
    SubElement(space, "reservation", _share(preferences.reservation))
    return _serialised(space)


def _space(domain: Domain) -> tuple[Element, Element]:
    space = Element("utility_space", number_of_issues=str(len(domain.issues)))
    kind = {"type": "objective", "etype": "objective"}
    objective = SubElement(space, "objective", kind, index="0", name="root", description="")
    discrete = dict.fromkeys(("type", "etype", "vtype"), "discrete")
    for index, issue in enumerate(domain.issues, 1):
        element = SubElement(objective, "issue", discrete, index=str(index), name=issue.name)
        if issue.ordered:
            element.set("ordered", "true")
        for place, level in enumerate(issue.levels, 1):
            SubElement(element, "item", index=str(place), value=level)
    return space, objective


def _evaluations(curve: tuple[Fraction, ...]) -> list[str]:
    """Whole numbers where they fit: they are exact, and older GENIUS versions need them."""
    scale = math.lcm(*(value.denominator for value in curve))
    top = max(curve)
    if top * scale <= _LARGEST_JAVA_INT:
        return [str(value * scale) for value in curve]
    return [repr(float(value / top)) for value in curve]


def _share(value: Fraction) -> dict[str, str]:
    """A decimal for GENIUS, with the fraction beside it where the decimal is not exact."""
    decimal = repr(float(value))
    if Fraction(decimal) == value:
        return {"value": decimal}
    return {"value": decimal, "fraction": str(value)}


def _serialised(root: Element) -> bytes:
    indent(root)
    return f"{tostring(root, encoding='unicode')}\n".encode()
