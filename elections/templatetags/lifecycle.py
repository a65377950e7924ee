from datetime import datetime

from django import template
from django.template import RequestContext
from django.utils.translation import gettext

from elections import demographics, rehearsals, slots
from elections.actions.public_acts import HEADLINES
from elections.formatting import moment
from elections.models import PublicAct
from elections.preludes import prelude_of

register = template.Library()
register.simple_tag(demographics.who_took_part)
register.simple_tag(rehearsals.status_of, name="rehearsal_status")
register.simple_tag(rehearsals.codes_to_try)
register.simple_tag(prelude_of)


@register.simple_tag(takes_context=True)
def slot(context: RequestContext, name: str, *args: object) -> str:
    filled: str = getattr(slots, name).render(context.request, *args)
    return filled


@register.simple_tag(takes_context=True)
def questions_about_you(context: RequestContext) -> list[tuple[demographics.Question, str]]:
    given = demographics.answers_in(context.request.POST)
    return [(question, given[question.name]) for question in demographics.QUESTIONS]


@register.filter
def headline(act: PublicAct) -> str:
    """A detail whose name ends in `_at` is a time, and is shown in the vote's zone."""
    zone = act.election.zone
    details = {
        name: moment(datetime.fromisoformat(value), zone) if name.endswith("_at") else value
        for name, value in act.details.items()
    }
    if act.kind not in HEADLINES:
        return gettext("The organisers made a change.")
    return gettext(HEADLINES[act.kind]) % details
