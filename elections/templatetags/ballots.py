from collections.abc import Mapping

from django import template
from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from elections import conditions, formatting, limits, slots
from elections.engine.motions import Verdict
from elections.forms.ballot import BallotForm
from elections.forms.ballot_parts import Line, Part, fold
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
    return sorted(contest.options.all(), key=lambda option: fold(option.shown("title")))


@register.filter
def is_filled(contest: Contest) -> bool:
    return len(contest.options.all()) > 1


@register.simple_tag
def ballot_notes(election: Election) -> list[Mapping[int, str]]:
    return [notes for fill in slots.ballot_notes if (notes := fill(election))]


@register.simple_tag(takes_context=True)
def option_lines(context: template.Context, part: Part) -> str:
    """On a stencil, the hole that each voter's own lines fill."""
    if holes := context.get("holes"):
        return str(holes[part.name])
    return lines_of(context["ballot"], part, context["notes"])


def lines_of(ballot: BallotForm, part: Part, notes: list[Mapping[int, str]]) -> SafeString:
    """An option that the voter has not touched looks the same to all, and is drawn once."""
    drawn, lost, pieces = ballot.blank.drawn, {option.pk for option in part.lost}, []
    for line in part.lines:
        pk = line.option.pk
        note = "".join([conditional_escape(n[pk]) for n in notes if pk in n]) if notes else ""
        if line.typed or pk in lost:
            pieces.append(_draw(part.contest, line, note, is_lost=pk in lost))
            continue
        kept = drawn.get((pk, line.shown))
        if kept is None or kept[0] != note:
            kept = drawn[pk, line.shown] = note, _draw(part.contest, line, note)
        pieces.append(kept[1])
    return SafeString("".join(pieces))


def _draw(contest: Contest, line: Line, note: str, is_lost: bool = False) -> str:
    context = {
        "election": contest.election,
        "contest": contest,
        "option": line.option,
        "line": line,
        "note": SafeString(note),
        "is_lost": is_lost,
    }
    return render_to_string("elections/voting/option.html", context).strip() + "\n"
