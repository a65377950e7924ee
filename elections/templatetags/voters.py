from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from elections.forms.ways_in import WAYS
from elections.models import Election, Result, WaysIn
from elections.roll import has_roll

register = template.Library()
register.filter("has_roll", has_roll)


@register.filter
def ways_in(election: Election) -> WaysIn:
    return WaysIn.of(election)


@register.filter
def way_names(ways: WaysIn) -> list[str]:
    return [str(WAYS[way][0]) for way in ways.chosen]


@register.filter
def people_on_roll(election: Election) -> int:
    return election.voters.filter(roll__isnull=False, revoked=False).count()


def label_open_poll(request: HttpRequest, result: Result) -> str:
    context = {"election": result.contest.election}
    return render_to_string("elections/parts/open_poll.html", context)
