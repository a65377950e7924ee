"""Giving, changing and freeing the seats of the stage that is running."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial

from django.db import transaction
from django.utils.translation import gettext_lazy

from deliberation import news
from deliberation.actions.locking import lock
from deliberation.engine.groupings import GROUPINGS
from deliberation.models import Deliberation, Participant, Room, Seat, Stage, TablePlan
from deliberation.seating import attendance, planning
from deliberation.seating.fitting import Fitter, Occupants, adapted
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

QUICK = 0.04
"""The share of a full search that everyone can wait for when a round starts."""

describe(
    {
        "discussion.moved": gettext_lazy(
            "Moved participant %(participant)s to room %(room)s in “%(subject)s”."
        )
    }
)


@transaction.atomic
def seat_everyone(stage: Stage) -> None:
    """Make the stage's rooms. Doing so again changes nothing."""
    lock(stage.deliberation)
    if stage.seats.exists():
        return
    people = list(attendance.expected(stage))
    groups = _groups_for(stage, people) or {1: []}
    rooms = {number: _room(stage, number) for number in sorted(groups)}
    Seat.objects.bulk_create(
        Seat(room=rooms[number], stage=stage, participant=person, attended=person.in_person)
        for number, group in groups.items()
        for person in group
    )
    for room in rooms.values():
        news.seats_changed(room)


def seat_latecomer(participant: Participant) -> Seat | None:
    """Their seat, if people are in rooms now. Whoever comes back finds their own room again."""
    held = participant.seats.held().select_related("room")
    if seat := held.first():
        return seat
    deliberation = participant.deliberation
    with transaction.atomic():
        lock(deliberation)
        stage = deliberation.current_stage()
        is_member = attendance.members(deliberation).filter(pk=participant.pk).exists()
        if stage is None or stage.is_poll or not is_member:
            return None
        return held.first() or _seat_late(stage, participant)


def seat_newly_listed(stage: Stage, people: Sequence[Participant]) -> None:
    """As `seat_latecomer` would, one by one, but reading the rooms once. Hold the lock."""
    deliberation, is_one_room = stage.deliberation, attendance.is_one_room(stage)
    fitter = Fitter(deliberation, {1: []} if is_one_room else occupants(stage) or {1: []})
    most = attendance.most(deliberation)
    room, seats = cache(partial(_room, stage)), list[Seat]()
    for person in people:
        number = fitter.best(person)
        group = fitter.groups[number]
        if is_one_room or len(group) < most or _at_a_table(group):
            fitter.add(person, number)
            seats.append(Seat(room=room(number), stage=stage, participant=person, attended=True))
        else:
            Seat.objects.bulk_create(seats)
            _sit(person, _overflow_room(stage, fitter.groups))
            fitter, seats = Fitter(deliberation, occupants(stage)), []
    Seat.objects.bulk_create(seats)
    for changed in stage.rooms.all():
        news.seats_changed(changed)


@transaction.atomic
def give_up_seat(participant: Participant) -> None:
    lock(participant.deliberation)
    free(participant.seats.held().select_related("room"))


@transaction.atomic
def move(participant: Participant, room: Room, actor: User | None) -> None:
    deliberation = participant.deliberation
    lock(deliberation)
    if not deliberation.stages.filter(pk=room.stage_id, state=Stage.State.CURRENT).exists():
        raise InputError(_("That round is not running, so nobody was moved."))
    if not attendance.members(deliberation).filter(pk=participant.pk).exists():
        raise InputError(_("That person has left the discussion."))
    if not participant.seats.held().filter(room=room).exists():
        _sit(participant, room)
        record_move(participant, room.number, actor)


def record_move(participant: Participant, room: int, actor: User | None) -> None:
    """By number, so that erasing the person changes no entry."""
    election = participant.deliberation.election
    details = {"participant": participant.pk, "room": room}
    record(election.organisation, actor, "discussion.moved", election, **details)


def free(seats: Iterable[Seat]) -> None:
    for seat in seats:
        seat.given_up = True
        seat.save(update_fields=["given_up"])
        news.seats_changed(seat.room)


def merge_small_rooms(stage: Stage) -> None:
    """Call with the lock held. People at a real table are left for the facilitator to move."""
    groups = occupants(stage)
    for person, number in _merge(stage.deliberation, groups):
        _sit(person, _room(stage, number))


def occupants(stage: Stage) -> Occupants:
    groups = defaultdict(list)
    for seat in stage.seats.filter(given_up=False).select_related("room", "participant"):
        groups[seat.room.number].append(seat.participant)
    return dict(groups)


def _groups_for(stage: Stage, people: list[Participant]) -> Occupants:
    deliberation = stage.deliberation
    if stage.kind == Stage.Kind.PLENARY or not people:
        return {1: people}
    plan = TablePlan.objects.filter(stage=stage).first()
    if plan and plan.is_fixed:
        groups = adapted(deliberation, plan.groups, people)
        is_outgrown = len(people) > len(plan.groups) * attendance.most(deliberation)
        if _at_a_table(people) or not is_outgrown:
            return groups
        plan.delete()
    elif plan and plan.basis == planning.basis(deliberation):
        stays = not GROUPINGS[deliberation.grouping].changes
        if stays and (kept := _kept_groups(stage, people)):
            return kept
        if {pk for group in plan.groups for pk in group} == {person.pk for person in people}:
            return adapted(deliberation, plan.groups, people)
    return adapted(deliberation, _plan_ahead(stage, people), people)


def _kept_groups(stage: Stage, people: list[Participant]) -> Occupants | None:
    """The last round's groups, unless so many have come since that they would be crowded."""
    earlier = planning.rounds_of(stage.deliberation).filter(position__lt=stage.position).last()
    if earlier is None:
        return None
    room_of = dict(earlier.seats.values_list("participant", "room__number"))
    groups: list[list[int]] = [[] for _room in range(max(room_of.values(), default=1))]
    for pk, number in room_of.items():
        groups[number - 1].append(pk)
    kept = adapted(stage.deliberation, groups, people)
    _merge(stage.deliberation, kept)
    return kept if max(map(len, kept.values())) <= attendance.most(stage.deliberation) else None


def _plan_ahead(stage: Stage, people: list[Participant]) -> planning.Groups:
    """Later rounds are planned too: the best next round alone can leave no good one after it."""
    deliberation = stage.deliberation
    later = planning.rounds_of(deliberation).filter(position__gt=stage.position)
    open_stages = list(later.exclude(table_plan__is_fixed=True))
    now, *ahead = planning.plan_rounds(deliberation, people, 1 + len(open_stages), QUICK)
    for later_stage, groups in zip(open_stages, ahead, strict=False):
        defaults = {"groups": groups, "basis": planning.basis(deliberation)}
        TablePlan.objects.update_or_create(stage=later_stage, defaults=defaults)
    return now


def _merge(deliberation: Deliberation, groups: Occupants) -> list[tuple[Participant, int]]:
    """Empty the groups that are too small, in place. Returns who goes where."""
    moves: dict[Participant, int] = {}
    fitter = None
    for number in sorted(groups, key=lambda number: (len(groups[number]), -number)):
        is_small = len(groups[number]) < attendance.fewest(deliberation)
        if is_small and len(groups) > 1 and not _at_a_table(groups[number]):
            fitter = fitter or Fitter(deliberation, groups)
            for person in fitter.close(number):
                moves[person] = fitter.best(person)
                fitter.add(person, moves[person])
    return list(moves.items())


def _at_a_table(group: Iterable[Participant]) -> bool:
    return any(person.in_person for person in group)


def _seat_late(stage: Stage, participant: Participant) -> Seat:
    deliberation = stage.deliberation
    last = participant.seats.filter(stage=stage).select_related("room").last()
    if attendance.is_one_room(stage):
        return _sit(participant, last.room if last else _room(stage, 1))
    groups = occupants(stage)
    if last and (last.room.number in groups or not groups):
        return _sit(participant, last.room)
    meant = _meant_room(stage, participant)
    if meant and (meant in groups or participant.in_person):
        return _sit(participant, _room(stage, meant))
    number = Fitter(deliberation, groups).best(participant) if groups else 1
    group = groups.get(number, [])
    if len(group) < attendance.most(deliberation) or _at_a_table(group):
        return _sit(participant, _room(stage, number))
    return _sit(participant, _overflow_room(stage, groups))


def _meant_room(stage: Stage, participant: Participant) -> int | None:
    """The one on their name card or, where groups stay together, the one that they had before."""
    if plan := TablePlan.objects.filter(stage=stage, is_fixed=True).first():
        return plan.room_of(participant.pk)
    if GROUPINGS[stage.deliberation.grouping].changes:
        return None
    seats = participant.seats.filter(stage__kind=Stage.Kind.ROUND)
    return seats.values_list("room__number", flat=True).last()


def _overflow_room(stage: Stage, groups: Occupants) -> Room:
    """Every room is full. Those who came last start a new one, so that nobody waits alone."""
    size = stage.deliberation.room_size
    numbers = stage.rooms.values_list("number", flat=True)
    room = _room(stage, max(numbers) + 1)
    extra = [(at, person) for group in groups.values() for at, person in enumerate(group[size:])]
    for _at, person in sorted(extra, key=lambda pair: -pair[0])[: size - 1]:
        _sit(person, room)
    return room


def _sit(participant: Participant, room: Room) -> Seat:
    """A person's last seat is always the one with the highest id."""
    seat = participant.seats.filter(stage=room.stage_id).select_related("room").last()
    if seat and seat.room != room:
        free(participant.seats.filter(stage=room.stage_id, given_up=False).select_related("room"))
        seat = None
    seat = seat or Seat(room=room, stage_id=room.stage_id, participant=participant)
    seat.given_up, seat.attended = False, seat.attended or participant.in_person
    seat.save()
    news.seats_changed(room)
    return seat


def _room(stage: Stage, number: int) -> Room:
    return Room.objects.get_or_create(stage=stage, number=number)[0]
