from datetime import datetime
from fractions import Fraction
from typing import Any

from babel.lists import format_list
from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from elections import formatting, slots, stored_messages
from elections.engine.money import decimal_text
from elections.models import Contest, Election, Option, Result
from elections.outcome import Outcome
from elections.views.pages import site_address
from foundation.charts.bars import Bar, BarChart

register = template.Library()
register.filter("number", formatting.number)
register.filter("percent", formatting.percent)
register.filter("stored_message", stored_messages.render)
register.filter("plain_decimal", decimal_text)


@register.filter
def money(amount: Fraction, election: Election) -> str:
    return formatting.money(amount, election.currency)


@register.filter
def moment(when: datetime, election: Election) -> str:
    return formatting.moment(when, election.zone)


@register.filter
def titles(options: list[Option]) -> str:
    quoted = [gettext("“%(title)s”") % {"title": option.shown("title")} for option in options]
    return format_list(quoted, locale=formatting.reader_locale())


@register.filter
def translated(text: str) -> str:
    """For the engine's words, which are marked for translation where they are written."""
    return gettext(text)


@register.simple_tag
def manage_url(name: str, subject: Election | Contest, *rest: Any) -> str:
    if isinstance(subject, Contest):
        return manage_url(name, subject.election, subject.pk, *rest)
    return reverse(f"elections:{name}", args=[subject.organisation.slug, subject.key, *rest])


@register.simple_tag(takes_context=True)
def whole_url(context: RequestContext, name: str, *args: Any) -> str:
    return site_address(context.request, name, *args)


@register.simple_tag(takes_context=True)
def option_links(context: RequestContext, result: Result, option: Option) -> SafeString:
    return slots.option_links.render(context.request, result, option)


@register.simple_tag(takes_context=True)
def result_tabs(context: RequestContext, result: Result) -> SafeString:
    return slots.result_tabs.render(context.request, result)


@register.simple_tag(takes_context=True)
def result_heads(context: RequestContext, result: Result) -> SafeString:
    return slots.result_heads.render(context.request, result)


@register.simple_tag(takes_context=True)
def result_sections(context: RequestContext, result: Result) -> SafeString:
    return slots.result_sections.render(context.request, result)


@register.simple_tag
def votes_chart(outcome: Outcome) -> SafeString:
    contest = outcome.contest
    measure = gettext("Points") if outcome.result.points else gettext("Votes")
    costs = [gettext("Cost")] if contest.for_budget else []
    won, lost = gettext("Won"), gettext("Did not win")
    bars = [
        Bar(
            standing.option.shown("title"),
            standing.score,
            standing.score_shown,
            standing.won,
            [
                *(standing.cost_shown for _heading in costs),
                won if standing.won else lost,
            ],
        )
        for standing in outcome.standings
    ]
    headings = [gettext("Option"), measure, *costs, gettext("Result")]
    title = gettext("%(measure)s for each option") % {"measure": measure}
    return BarChart(title, bars, headings, won, lost).render()
