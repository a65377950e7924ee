"""Statistics as the reader writes them, and where they lie in a chart."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext

from foundation.messages import Message

if TYPE_CHECKING:
    from studies.engine.summaries import Summary

register = template.Library()
NOTHING = "–"


@register.filter
def figure(value: Any) -> str:
    """Two decimals, and more where a small number would otherwise show as nought."""
    if not isinstance(value, int | float):
        return NOTHING
    places = min(4, 1 - math.floor(math.log10(abs(value)))) if 0 < abs(value) < 0.01 else 2
    return number_format(f"{value:z.{places}f}").replace("-", "−")


@register.filter
def interval(ends: tuple[float, float] | None) -> str:
    if not ends:
        return NOTHING
    return gettext("%(low)s to %(high)s") % {"low": figure(ends[0]), "high": figure(ends[1])}


@register.filter
def p_value(p: Any) -> str:
    if not isinstance(p, float):
        return NOTHING
    return f"< {number_format('0.001')}" if p < 0.001 else number_format(f"{p:.3f}")


@register.filter
def worded(message: Message) -> str:
    return message.render(gettext)


@register.inclusion_tag("studies/data/means.html")
def means_chart(groups: Sequence[tuple[str, "Summary"]]) -> dict[str, Any]:
    """Each mean as a dot on the line of its interval, all on one axis."""
    ends = [e for _label, s in groups if s.mean is not None for e in s.interval or [s.mean]]
    low, high = min(ends, default=0), max(ends, default=0)

    def at(value: float) -> str:
        return f"{3 + 94 * (value - low) / (high - low) if high > low else 50:.2f}%"

    rows = [
        (label, s, [at(x) for x in (s.mean, *(s.interval or (s.mean, s.mean)))])
        for label, s in groups
        if s.mean is not None
    ]
    return {"rows": rows, "low": low, "high": high}
