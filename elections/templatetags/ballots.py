from collections.abc import Mapping

from django import template
from django.utils.html import format_html_join
from django.utils.translation import gettext

from elections import conditions, formatting, limits, slots
from elections.engine.motions import Verdict
from elections.forms.ballot_parts import fold
from elections.models import Contest, Election, Option
from foundation.messages import Message

register = template.Library()
register.filter("conditions", conditions.conditions)
register.filter("fewest_choices", limits.fewest_choices)


@register.filter
def answer(key: str) -> str:
    return str(conditions.ANSWER_NAMES[key])


@register.filter
def reason(verdict: Verdict) -> str:
    message = verdict.reason
    figures = {
        name: formatting.number(n) for name, n in message.values.items() if isinstance(n, int)
    }
    return Message(message.template, figures).render(gettext)


@register.filter
def district_count(election: Election) -> int:
    return election.contests.exclude(district="").count()


@register.filter
def options_by_title(contest: Contest) -> list[Option]:
    return sorted(contest.options.all(), key=lambda option: fold(option.title))


@register.filter
def is_filled(contest: Contest) -> bool:
    return len(contest.options.all()) > 1


@register.simple_tag
def ballot_notes(election: Election) -> list[Mapping[int, str]]:
    return [notes for fill in slots.ballot_notes if (notes := fill(election))]


@register.filter
def beside(notes: list[Mapping[int, str]], option: Option) -> str:
    return format_html_join("", "{}", ((each.get(option.pk, ""),) for each in notes))
