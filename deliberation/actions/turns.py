"""The speaking order. Whoever has had fewest turns goes first; those away keep their place."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from deliberation import news, presence
from deliberation.actions.chat import claim_floor, lock
from deliberation.models import Room, Seat, Stage, Turn
from foundation.live.news import publish
from foundation.messages import InputError, _

LARGEST_ROUND = 40
OPEN = (Turn.State.WAITING, Turn.State.SPEAKING)


def arrive(seat: Seat) -> None:
    """Somebody has the room open. A latecomer joins a round of turns that has begun."""
    was_away = not presence.is_present(seat.participant)
    presence.touch(seat.participant)
    if seat.attended and not was_away:
        return
    with transaction.atomic():
        lock(seat.room_id)
        seat.attended = True
        Seat.objects.filter(pk=seat.pk).update(attended=True)
        asked_for = set(seat.room.turns.values_list("asked_for", flat=True))
        if False in asked_for:
            _give_first_turns(seat.room)
        if asked_for:
            _move_on(seat.room)
        news.seats_changed(seat.room)


@transaction.atomic
def go_round(seat: Seat) -> None:
    """Give everybody in the room a turn, unless that is already happening."""
    claim_floor(seat)
    room = seat.room
    people = list(room.seats.held().values_list("participant", flat=True))
    if len(people) > LARGEST_ROUND:
        raise InputError(_("There are too many people here to go round. Ask to speak instead."))
    if not room.turns.filter(_can_speak(), state__in=OPEN, asked_for=False).exists():
        # Each stage starts with somebody else.
        first = room.stage.position % len(people)
        _queue(room, people[first:] + people[:first])
        _move_on(room)


@transaction.atomic
def ask(seat: Seat) -> None:
    claim_floor(seat)
    _queue(seat.room, [seat.participant_id], asked_for=True)
    _move_on(seat.room)


@transaction.atomic
def finish(seat: Seat) -> None:
    lock(seat.room_id)
    mine = seat.room.turns.filter(participant=seat.participant_id, state=Turn.State.SPEAKING)
    mine.update(state=Turn.State.DONE, ends_at=timezone.now())
    _move_on(seat.room)


@transaction.atomic
def pass_up(seat: Seat) -> None:
    lock(seat.room_id)
    mine = seat.room.turns.filter(participant=seat.participant_id, state__in=OPEN)
    mine.update(state=Turn.State.PASSED)
    _move_on(seat.room)


def keep_time() -> None:
    """The clock's chore: end turns that are over, and call on people who have come back."""
    turns = Turn.objects.filter(room__stage__state=Stage.State.CURRENT)
    speaker = Turn.objects.filter(room=OuterRef("room"), state=Turn.State.SPEAKING)
    called = turns.filter(_can_speak(), ~Exists(speaker), state=Turn.State.WAITING)
    due = {*_over(turns).values_list("room", flat=True), *called.values_list("room", flat=True)}
    for room in Room.objects.filter(pk__in=due):
        with transaction.atomic():
            lock(room.pk)
            _move_on(room)


def _can_speak() -> Q:
    seated = Seat.objects.filter(
        room=OuterRef("room"), participant=OuterRef("participant"), attended=True, given_up=False
    )
    return Q(
        Exists(seated),
        participant__seen_at__gte=presence.cutoff(),
        participant__has_left=False,
        participant__muted=False,
    )


def _over(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    return turns.filter(Q(ends_at__lte=timezone.now()) | ~_can_speak(), state=Turn.State.SPEAKING)


def _queue(room: Room, people: list[int], asked_for: bool = False) -> None:
    turns = [Turn(room=room, participant_id=person, asked_for=asked_for) for person in people]
    Turn.objects.bulk_create(turns, ignore_conflicts=True)  # Some have a place already.


def _give_first_turns(room: Room) -> None:
    without = room.seats.held().exclude(participant__in=room.turns.values("participant"))
    _queue(room, list(without.values_list("participant", flat=True)))


def _move_on(room: Room) -> None:
    _over(room.turns.all()).update(state=Turn.State.DONE)
    if not room.turns.filter(state=Turn.State.SPEAKING).exists():
        had = Counter(
            room.turns.filter(state=Turn.State.DONE).values_list("participant", flat=True)
        )
        waiting = room.turns.filter(_can_speak(), state=Turn.State.WAITING)
        if turn := min(waiting, key=lambda turn: had[turn.participant_id], default=None):
            turn.state = Turn.State.SPEAKING
            turn.ends_at = timezone.now() + timedelta(seconds=room.stage.deliberation.turn_seconds)
            turn.save()
    publish(news.people_topic(room.pk))
