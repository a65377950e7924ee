"""From a deliberation's people, settings and past rounds to groups for the rounds to come."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from deliberation.engine import groupings
from deliberation.engine.people import trait_value
from deliberation.models import Deliberation, Participant, PollAnswer, Seat, Stage
from deliberation.seating import attendance

if TYPE_CHECKING:
    import numpy as np

type Groups = list[list[int]]
"""Participants' ids, room by room."""


def rounds_of(deliberation: Deliberation) -> QuerySet[Stage]:
    return deliberation.stages.filter(kind=Stage.Kind.ROUND)


def basis(deliberation: Deliberation) -> str:
    fields = ("grouping", "room_size", "mix_by", "mix_by_opinion")
    settings = [getattr(deliberation, field) for field in fields]
    return hashlib.sha256(repr(settings).encode()).hexdigest()


def room_count(deliberation: Deliberation, people: int) -> int:
    if deliberation.grouping == "large":
        return 1
    needed = -(-people // deliberation.room_size)
    return max(1, min(needed, people // attendance.fewest(deliberation)))


def plan_rounds(
    deliberation: Deliberation, people: Sequence[Participant], rounds: int, effort: float
) -> list[Groups]:
    if not people:
        return [[[]] for _round in range(rounds)]
    grouping = groupings.GROUPINGS[deliberation.grouping]
    played = rounds_of(deliberation).filter(rooms__isnull=False).distinct().count()
    seated = groupings.schedule(
        len(people),
        room_count(deliberation, len(people)),
        min(rounds, groupings.MAX_ROUNDS),
        deliberation.grouping,
        deliberation.seed + played,
        _traits(deliberation, people) if grouping.uses_traits else (),
        _met(deliberation, people) if played and deliberation.grouping == "golfer" else None,
        effort,
    )
    return [[[people[at].pk for at in group] for group in groups] for groups in seated]


def kind_of(deliberation: Deliberation, participant: Participant) -> tuple[str, ...]:
    return tuple(trait_value(participant.traits.get(name, "")) for name in deliberation.mix_by)


def past_rooms(deliberation: Deliberation) -> list[list[int]]:
    """Who really was in each small group so far."""
    seats = Seat.objects.filter(stage__in=rounds_of(deliberation), attended=True)
    rooms = defaultdict(list)
    for room, participant in seats.values_list("room", "participant").order_by().distinct():
        rooms[room].append(participant)
    return list(rooms.values())


def _met(deliberation: Deliberation, people: Sequence[Participant]) -> "np.ndarray":
    import numpy as np

    place = {person.pk: at for at, person in enumerate(people)}
    met = np.zeros((len(people), len(people)), np.int16)
    for room in past_rooms(deliberation):
        together = np.array([place[pk] for pk in room if pk in place], np.int64)
        met[np.ix_(together, together)] += 1
    return met


def _traits(deliberation: Deliberation, people: Sequence[Participant]) -> list[Sequence[Hashable]]:
    columns: list[Sequence[Hashable]] = list(
        zip(*(kind_of(deliberation, person) for person in people), strict=True)
    )
    if deliberation.mix_by_opinion:
        columns.insert(0, _camps(deliberation, people))
    return columns[: groupings.MAX_TRAITS]


def _camps(deliberation: Deliberation, people: Sequence[Participant]) -> list[int]:
    """Never stored or shown. Those who gave no answer make a camp of their own."""
    import numpy as np

    from deliberation.engine.opinions import camps

    answers = PollAnswer.objects.filter(
        stage__deliberation=deliberation, stage__kind=Stage.Kind.OPENING_POLL
    )
    # Sorted, since the rows come in no fixed order and the same seed must give the same camps.
    approved = dict(sorted(answers.values_list("pseudonym", "approved"), key=lambda row: row[1]))
    options = sorted({key for keys in approved.values() for key in keys})
    ballots = np.array([[key in keys for key in options] for keys in map(set, approved.values())])
    camp_of = dict(zip(approved, camps(ballots, deliberation.seed).tolist(), strict=True))
    return [camp_of.get(person.pseudonym, -1) for person in people]
