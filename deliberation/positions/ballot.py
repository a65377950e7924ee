"""The arguments beside the options on the ballot: the same for every voter, and even-handed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext

from deliberation import news
from deliberation.models import Argument, BallotArgument, Deliberation
from deliberation.positions.arguments import best_arguments, subject_name
from elections.models import Act, Election
from foundation.compiled import Given, Read

EACH_SIDE = 2
MOST_BYTES_ON_THE_BALLOT = 80_000
"""About 30 kB once compressed. Past it, each option links to its arguments instead."""
_PAGE = "deliberation:ballot_arguments"
_BEFORE_A_VOTE = Read(lambda: Deliberation.objects.filter(election=Given("vote")))

type Sides = dict[int, dict[bool, list[str]]]


def for_the_ballot(deliberation: Deliberation) -> list[BallotArgument]:
    """What the ballot shows or, before the opening, would show."""
    if not deliberation.election.allows(Act.EDIT):
        return list(deliberation.ballot_arguments.select_related("option"))
    return _chosen(deliberation)


def freeze(election: Election, **_: Any) -> None:
    """Called inside the transaction that opens the vote."""
    if deliberation := Deliberation.objects.filter(election=election).first():
        BallotArgument.objects.bulk_create(_chosen(deliberation))
        news.course_changed(deliberation)  # People are waiting on its last page.


def by_side(arguments: Iterable[Argument | BallotArgument]) -> Sides:
    sides: Sides = defaultdict(lambda: {True: [], False: []})
    for argument in arguments:
        text = gettext("(A moderator took this point off.)") if argument.hidden else argument.text
        sides[argument.option_id][argument.is_for].append(text)
    return dict(sides)


def notes(election: Election) -> dict[int, str]:
    """HTML by option."""
    deliberation = _BEFORE_A_VOTE.first(vote=election.pk)
    if deliberation is None:
        return {}
    deliberation.election = election
    arguments = for_the_ballot(deliberation)
    is_light = sum(len(each.text.encode()) for each in arguments) <= MOST_BYTES_ON_THE_BALLOT
    options = {argument.option_id: argument.option for argument in arguments}
    return {
        option: _note(
            subject_name(options[option]),
            tuple(sides[True]),
            tuple(sides[False]),
            "" if is_light else reverse(_PAGE, args=[deliberation.key, option]),
            get_language(),
        )
        for option, sides in by_side(arguments).items()
    }


@lru_cache(maxsize=2048)
def _note(
    title: str, points_for: tuple[str, ...], against: tuple[str, ...], link: str, language: str
) -> str:
    """Every voter gets the same, so it is drawn once for each language."""
    context = {"title": title, "points_for": points_for, "points_against": against, "link": link}
    return render_to_string("deliberation/positions/on_ballot.html", context)


def _chosen(deliberation: Deliberation) -> list[BallotArgument]:
    """As many for as against. Where one side made no point, the other gets just one."""
    chosen = []
    arguments = best_arguments(deliberation)
    options = {argument.option_id: argument.option for argument in arguments}
    for option, sides in by_side(arguments).items():
        distinct = {side: list(dict.fromkeys(texts)) for side, texts in sides.items()}
        each = max(1, min(EACH_SIDE, *map(len, distinct.values())))
        chosen += [
            BallotArgument(
                deliberation=deliberation, option=options[option], is_for=side, text=text
            )
            for side, texts in distinct.items()
            for text in texts[:each]
        ]
    return chosen
