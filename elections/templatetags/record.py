from typing import Any

from django import template
from django.template import RequestContext

from elections import verification
from elections.models import Election

register = template.Library()
register.filter("is_agreed", verification.is_agreed)


@register.inclusion_tag("elections/record/second_count.html", takes_context=True)
def second_count_notice(context: RequestContext, election: Election) -> dict[str, Any]:
    """Nothing where the counts agree. Otherwise, why the result cannot be published."""
    found = verification.verifications(election) if election.has_totals else []
    return {
        "request": context.request,
        "may": context.get("may"),
        "election": election,
        "failures": [each for each in found if each.has_failed],
        "is_pending": any(each.is_pending for each in found),
    }
