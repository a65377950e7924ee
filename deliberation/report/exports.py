"""A deliberation's tables. They are made on request, so none keeps what was since erased.

People are numbered in the tables about rooms, and have pseudonyms in the one about the polls.
Nothing joins the two.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from deliberation.engine.changes.polls import reportable
from deliberation.models import Deliberation, Message, Rating, Report, Seat
from deliberation.report import sources
from deliberation.report.measures import OF_A_POLL, OF_WINNERS
from foundation.access.permissions import Permission
from foundation.tables.writing import Cell

type Rows = Iterator[Sequence[Cell]]


@dataclass(frozen=True)
class Export:
    title: StrOrPromise
    columns: Mapping[str, StrOrPromise]
    """Each heading with its meaning, for the codebook."""
    rows: Callable[[Deliberation, Report], Rows]
    permission: Permission = Permission.VIEW_RESULTS


def _numbers(deliberation: Deliberation) -> dict[int | None, int]:
    people = deliberation.participants.values_list("pk", flat=True)
    return {person: number for number, person in enumerate(people, 1)}


def _named_transcript(deliberation: Deliberation, report: Report) -> Rows:
    people = _numbers(deliberation)
    said = Message.objects.filter(room__stage__deliberation=deliberation)
    fields = ("room__stage__position", "room__number", "number", "at", "kind", "author")
    in_order = said.order_by(*fields[:3]).values_list(*fields, "hidden", "text", "author__name")
    for step, room, number, at, kind, author, hidden, text, name in in_order.iterator():
        state = "erased" if not text else "hidden" if hidden else "shown"
        when, words = at.isoformat(timespec="seconds"), "" if hidden else text
        yield step + 1, room, number, when, kind, people.get(author), state, words, name


def _transcript(deliberation: Deliberation, report: Report) -> Rows:
    return (row[:-1] for row in _named_transcript(deliberation, report))


def _seats(deliberation: Deliberation, report: Report) -> Rows:
    people = _numbers(deliberation)
    seats = Seat.objects.filter(stage__deliberation=deliberation, attended=True)
    fields = ("stage__position", "room__number", "participant")
    for step, room, person, kind in seats.order_by(*fields).values_list(*fields, "stage__kind"):
        yield step + 1, room, people[person], kind


def _polls(deliberation: Deliberation, report: Report) -> Rows:
    options = sources.options(deliberation)
    polls, linked = reportable(sources.polls(deliberation))
    for when, poll in polls.items():
        for row, (pseudonym, ticks) in enumerate(sorted(poll.answers.items()), 1):
            person = pseudonym if linked else f"{when}-{row}"
            yield from (
                (person, when, key, options[key].title, key in ticks) for key in poll.options
            )


def _arguments(deliberation: Deliberation, report: Report) -> Rows:
    for argument, good, both_sides in sources.arguments(deliberation, report):
        side, option = "for" if argument.is_for else "against", argument.option
        yield option.key, option.title, side, argument.text, good, both_sides


def _ratings(deliberation: Deliberation, report: Report) -> Rows:
    steps = dict(deliberation.stages.values_list("pk", "position"))
    options = {option.pk: option for option in sources.options(deliberation).values()}
    for tally in report.rooms["ratings"]:
        if option := options.get(tally["option"]):
            step = steps[tally["stage"]] + 1
            yield step, option.key, option.title, *tally["counts"], tally["mean"]


def _measures(deliberation: Deliberation, report: Report) -> Rows:
    for when in (sources.BEFORE, sources.AFTER):
        if poll := report.opinions["polls"].get(when):
            whole = [poll[measure.key] for measure in OF_A_POLL]
            for rule, count in sorted(poll["rules"].items()) or [("", None)]:
                found = [(count or {}).get(measure.key) for measure in OF_WINNERS]
                winners = count and ", ".join(count["winners"])
                yield when, poll["people"], *whole, rule, winners, *found


def _codebook(deliberation: Deliberation, report: Report) -> Rows:
    for name, export in EXPORTS.items():
        yield from ((f"{name}.csv", column, str(text)) for column, text in export.columns.items())


_STEP = {"step": _("The place of the step in the plan, from 1.")}
_ROOM = _STEP | {"room": _("The number of the room in that step.")}
_PERSON = {"person": _("A number for the person, the same in the chat and the seats.")}
_OPTION = {"option": _("The option’s id."), "title": _("The option’s title.")}
_POLL = {"poll": _("“before” for the opening poll, “after” for the closing poll.")}
_SAID = {
    **_ROOM,
    "number": _("The place of the message in its room, from 1."),
    "time": _("When it was sent, in UTC."),
    "kind": _("“chat” or “announcement”."),
    **_PERSON,
    "state": _("“shown”, “hidden” by a moderator, or “erased”. Only shown messages have text."),
    "text": _("What was written."),
}

EXPORTS: dict[str, Export] = {
    "transcript": Export(_("The chat, with numbers for people"), _SAID, _transcript),
    "transcript-with-names": Export(
        _("The chat, with names"),
        _SAID | {"name": _("The name that the person chose.")},
        _named_transcript,
        Permission.MODERATE,
    ),
    "seats": Export(
        _("Who sat where, with numbers for people"),
        _ROOM | _PERSON | {"kind": _("“round” or “plenary”.")},
        _seats,
    ),
    "polls": Export(
        _("The answers to the polls, with no names"),
        {
            "pseudonym": _("The same for one person in both polls, where these are linked."),
            **_POLL,
            **_OPTION,
            "approved": _("1 if the person ticked the option, and 0 if not."),
        },
        _polls,
    ),
    "arguments": Export(
        _("The arguments"),
        {
            **_OPTION,
            "side": _("“for” or “against”."),
            "text": _("What was written."),
            "good": _("How many people called it a good point."),
            "both_sides": _("1 if people on both sides called it a good point."),
        },
        _arguments,
    ),
    "ratings": Export(
        _("The ratings, added up"),
        {
            **_STEP,
            **_OPTION,
            **{f"rated_{value}": label for value, label in Rating.Value.choices},
            "mean": _("The average, from 1 (very bad) to 5 (very good)."),
        },
        _ratings,
    ),
    "measures": Export(
        _("The measures, under each rule"),
        {
            **_POLL,
            "people": _("How many answers were counted."),
            **{measure.key: measure.meaning for measure in OF_A_POLL},
            "rule": _("The counting rule."),
            "winners": _("The ids of the winners."),
            **{measure.key: measure.meaning for measure in OF_WINNERS},
        },
        _measures,
    ),
    "codebook": Export(
        _("What each column means"),
        {"file": _("The file."), "column": _("The column."), "meaning": _("What it holds.")},
        _codebook,
    ),
}
