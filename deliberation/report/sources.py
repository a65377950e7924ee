"""What the report is made from, read from the database."""

import hashlib
import json
from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Count

from deliberation.engine.changes.polls import Poll
from deliberation.models import Argument, Deliberation, Rating, Report, Seat, Stage
from deliberation.positions.arguments import best_arguments
from elections.engine.method import Method
from elections.models import Option
from foundation.privacy import SMALLEST_GROUP

BEFORE, AFTER = "before", "after"
_WHEN = {Stage.Kind.OPENING_POLL.value: BEFORE, Stage.Kind.CLOSING_POLL.value: AFTER}


def options(deliberation: Deliberation) -> dict[str, Option]:
    return {option.key: option for option in Option.objects.filter(contest=deliberation.contest_id)}


def polls(deliberation: Deliberation) -> dict[str, Poll]:
    known = options(deliberation)
    return {
        _WHEN[stage.kind]: Poll(
            [key for key in stage.option_keys if key in known],
            dict(stage.answers.values_list("pseudonym", "approved")),
        )
        for stage in deliberation.stages.filter(kind__in=_WHEN)
    }


def method(deliberation: Deliberation) -> Method | None:
    """The vote's own, but with the deliberation's lot: the vote's is secret until its result."""
    contest = deliberation.contest
    if contest is None or contest.is_motion or not contest.is_countable:
        return None
    own = contest.method()
    return replace(own, withdrawn=(), ties=replace(own.ties, seed=str(deliberation.seed)))


def digest(deliberation: Deliberation) -> str:
    """Of all that the polls' figures rest on and that can change once the polls are over."""
    rules = method(deliberation)
    facts = [
        rules and rules.to_json(),
        [(key, str(o.cost), o.categories) for key, o in options(deliberation).items()],
        list(deliberation.stages.values_list("option_keys", flat=True)),
    ]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def rounds(deliberation: Deliberation) -> list[list[set[int]]]:
    """Who came to each room of each round. A plenary, where everyone meets, is left out."""
    seats = Seat.objects.filter(
        stage__deliberation=deliberation, stage__kind=Stage.Kind.ROUND, attended=True
    ).order_by("stage__position", "room")
    stages: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for stage, room, person in seats.values_list("stage", "room", "participant"):
        stages[stage][room].add(person)
    return [list(rooms.values()) for rooms in stages.values()]


def praise(deliberation: Deliberation) -> list[tuple[int, int, bool]]:
    """Each argument, best first: its id, how many found it good, and whether both sides did."""
    good = dict(deliberation.arguments.values_list("pk").annotate(Count("endorsements")))
    return [(one.pk, good[one.pk], one.both_sides) for one in best_arguments(deliberation)]


class Praised(NamedTuple):
    argument: Argument
    good: int
    both_sides: bool


def arguments(deliberation: Deliberation, report: Report) -> list[Praised]:
    """With their praise as it was at the end, but without any since erased or hidden."""
    shown = deliberation.arguments.filter(hidden=False).select_related("option").in_bulk()
    return [Praised(shown[pk], *given) for pk, *given in report.rooms["praise"] if pk in shown]


def ratings(deliberation: Deliberation) -> list[dict[str, Any]]:
    """How many gave each rating, for each option and stage in which at least five gave one."""
    given = Rating.objects.filter(stage__deliberation=deliberation).order_by("stage", "option")
    tallies: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0] * len(Rating.Value))
    for stage, option, value, people in given.values_list("stage", "option", "value").annotate(
        people=Count("pk")
    ):
        tallies[stage, option][value - 1] = people
    return [
        {"stage": stage, "option": option, "counts": counts, "mean": _mean(counts)}
        for (stage, option), counts in tallies.items()
        if sum(counts) >= SMALLEST_GROUP
    ]


def _mean(counts: list[int]) -> float:
    return sum(value * people for value, people in enumerate(counts, 1)) / sum(counts)
