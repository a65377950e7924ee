"""What is said of a plan beside its drawing."""

import math
from fractions import Fraction

from django.utils.translation import gettext

from allocations.drawing.parts import shown
from allocations.models import Allocation, Version


def settings_in_words(allocation: Allocation) -> list[tuple[str, str]]:
    return [
        (gettext(column.label), shown(Fraction(allocation.data[column.name])))
        for column in allocation.declaration.settings
    ]


def standing(version: Version) -> str:
    plan = version.plan
    if plan.proved:
        return gettext("No plan does better in total. That has been proved.")
    if version.is_adopted:
        template = gettext(
            "The organiser chose this plan after a question. "
            "It is within %(gap)s%% of the best possible total."
        )
    else:
        template = gettext(
            "This plan has not been proved the best. "
            "It is within %(gap)s%% of the best possible total."
        )
    return template % {"gap": math.ceil(plan.gap * 100)}


def standing_for_people(version: Version) -> str:
    """After an adoption or an erasure, value and bound may differ by one person's number."""
    is_outdated = version.revision != version.allocation.revision
    may_tell = version.is_adopted or (is_outdated and not version.plan.proved)
    if may_tell and any(term.private for term in version.problem.model.terms):
        return ""
    return standing(version)


def clash_in_words(allocation: Allocation) -> list[str]:
    rules = allocation.clash["rules"] if allocation.clash else []
    return [gettext(template) % values for template, values in rules]
