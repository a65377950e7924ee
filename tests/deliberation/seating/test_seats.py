import time
from datetime import timedelta
from itertools import combinations

import pytest
from django.db import transaction
from django.utils import timezone

from deliberation.actions import joining, listing, reseating, seating
from deliberation.models import Participant, Stage, TablePlan
from foundation.messages import InputError
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db


def ago(minutes):
    return timezone.now() - timedelta(minutes=minutes)


def groups(talk, stage):
    rooms = seating.occupants(stage)
    return [sorted(map(talk.people.index, rooms[number])) for number in sorted(rooms)]


def away(talk, *people, minutes=30):
    ids = [talk.people[person].pk for person in people]
    Participant.objects.filter(pk__in=ids).update(seen_at=ago(minutes))


def play(talk, rounds):
    """Yields the groups of each round in turn."""
    for position in range(10, 10 + rounds):
        Stage.objects.create(deliberation=talk.deliberation, position=position, kind="round")
    for stage in talk.deliberation.stages.filter(state="waiting"):
        talk.deliberation.stages.filter(state="current").update(state="done")
        stage.state = "current"
        stage.save()
        for _twice in range(2):
            seating.seat_everyone(stage)
        stage.seats.update(attended=True)
        yield groups(talk, stage)


def pairs(rounds):
    return [pair for each in rounds for group in each for pair in combinations(group, 2)]


def test_nine_people_all_meet_once_in_four_rounds():
    talk = Talk(people=9, room_size=3)
    assert sorted(pairs(play(talk, 4))) == list(combinations(range(9), 2))


def test_after_a_dropout_the_next_round_avoids_real_earlier_meetings():
    talk = Talk(people=16, room_size=4)
    rounds = play(talk, 2)
    first = next(rounds)
    away(talk, 0)
    second = next(rounds)
    assert sorted(p for group in second for p in group) == list(range(1, 16))
    assert not set(pairs([first])) & set(pairs([second]))


def test_groups_that_stay_together_do_so_when_somebody_goes_and_returns():
    talk = Talk(people=12, room_size=4, grouping="random")
    rounds = play(talk, 2)
    first = next(rounds)
    away(talk, 0, first[2][-1])
    assert next(rounds) == [[p for p in group if p not in (0, first[2][-1])] for group in first]
    assert seating.seat_latecomer(talk.people[first[2][-1]]).room.number == 3


@pytest.mark.parametrize(("grouping", "each"), [("homogeneous", {0, 4}), ("heterogeneous", {2})])
@pytest.mark.parametrize("by", [{"mix_by": ["Side"]}, {"mix_by_opinion": True}])
def test_rooms_follow_a_column_or_the_opening_poll(grouping, each, by):
    talk = Talk(people=8, room_size=4, grouping=grouping, **by)
    for number, person in enumerate(talk.people):
        person.traits = {"Side": ["east", "East ", "west", "WEST"][number // 2]}
        person.save()
    talk.poll("opening_poll", *["a b"] * 4, *["c"] * 4)
    assert {sum(person < 4 for person in group) for group in next(play(talk, 1))} == each


@pytest.mark.parametrize(("minutes", "seated"), [(20, [[1, 2]]), (2 * 24 * 60, [[0, 1, 2]])])
def test_those_who_are_away_are_seated_only_in_a_round_of_days(minutes, seated):
    talk = Talk()
    away(talk, 0)
    joining.leave(talk.people[3])
    seating.seat_everyone(stage := talk.stage("round", minutes=minutes))
    assert groups(talk, stage) == seated


@pytest.mark.parametrize(("people", "sizes"), [(6, [6]), (12, [4, 4, 4])])
def test_a_plan_made_for_a_few_is_dropped_when_a_crowd_comes_online(people, sizes):
    talk = Talk(people=people, room_size=4)
    stage = talk.stage("round")
    TablePlan.objects.create(stage=stage, groups=[[p.pk for p in talk.people[:4]]], is_fixed=True)
    seating.seat_everyone(stage)
    assert [len(group) for group in groups(talk, stage)] == sizes


def test_latecomers_to_an_empty_round_are_neither_alone_nor_crowded():
    talk = Talk(people=14, room_size=4)
    away(talk, *range(14))
    seating.seat_everyone(stage := talk.stage("round"))
    for count, person in enumerate(talk.people, 1):
        assert seating.seat_latecomer(person) == seating.seat_latecomer(person)
        sizes = [len(group) for group in groups(talk, stage)]
        assert sum(sizes) == count
        assert min(count, 2) <= min(sizes) <= max(sizes) <= 6


def test_a_latecomer_joins_the_smallest_room_with_the_fewest_known_faces():
    talk = Talk(people=8)
    talk.round([0, 1, 7], [2, 3, 4, 5, 6])
    talk.round([0, 1], [2, 3], [4, 5, 6])
    assert seating.seat_latecomer(talk.people[7]).room.number == 2


def test_nobody_is_seated_in_a_poll_or_after_leaving():
    talk = Talk()
    talk.poll("opening_poll")
    assert seating.seat_latecomer(talk.people[0]) is None
    talk.round([1, 2])
    joining.leave(talk.people[3])
    assert seating.seat_latecomer(talk.people[3]) is None
    assert seating.seat_latecomer(talk.people[0])


def test_a_dropout_is_freed_a_lone_person_moved_and_a_returner_welcomed_back():
    talk = Talk(people=8, room_size=3)
    stage = talk.round([0, 1, 2], [3, 4, 5], [6, 7], minutes=20, started_at=ago(10))[0].stage
    seat = talk.seat(0)
    away(talk, 0, 7, minutes=6)
    away(talk, 3, minutes=4)
    reseating.reseat(stage)
    assert groups(talk, stage) == [[1, 2, 6], [3, 4, 5]]
    assert seating.seat_latecomer(talk.people[0]) == seat
    assert seating.seat_latecomer(talk.people[7]).room.number == 2


@pytest.mark.parametrize("excuse", [None, "days", "in person", "call", "break", "restart", "young"])
def test_a_seat_is_kept_where_silence_does_not_mean_absence(excuse, monkeypatch):
    talk = Talk()
    minutes, age = 1440 if excuse == "days" else 20, 1 if excuse == "young" else 15
    (room,) = talk.round(minutes=minutes, started_at=ago(age))
    away(talk, *(range(4) if excuse == "break" else [0]))
    Participant.objects.update(in_person=excuse == "in person")
    room.stage.rooms.update(video_link="https://call.example.org/1" if excuse == "call" else "")
    monkeypatch.setattr(reseating, "_STARTED", time.monotonic() - (excuse != "restart") * 600)
    reseating.keep_rooms_going()
    assert talk.people[0].seats.held().exists() == bool(excuse)


def test_a_move_ends_the_old_seat_and_only_works_in_the_running_round():
    talk = Talk()
    (past,) = talk.round()
    old, new = talk.round([0, 1], [2, 3])
    seating.move(talk.people[0], new, None)
    assert groups(talk, new.stage) == [[1], [0, 2, 3]]
    assert talk.browser(0).get(old.get_absolute_url()).status_code == 302
    with pytest.raises(InputError, match="not running"):
        seating.move(talk.people[0], past, None)


@pytest.mark.parametrize("rooms", [([0, 1], [2, 3, 4, 5]), ([0, 1, 2, 3, 4, 5],)])
def test_a_long_list_is_seated_as_latecomers_are_but_in_few_queries(
    rooms, monkeypatch, django_assert_max_num_queries
):
    talk = Talk(people=6)
    stage = talk.round(*rooms)[0].stage
    monkeypatch.setattr(seating.attendance, "most", lambda _deliberation: 4)
    guests = [listing.Guest(f"Guest {number}") for number in range(40)]

    def names():
        return {n: sorted(p.name for p in group) for n, group in seating.occupants(stage).items()}

    with transaction.atomic(), monkeypatch.context() as patch:
        one_by_one = lambda _stage, people: list(map(seating.seat_latecomer, people))  # noqa: E731
        patch.setattr(seating, "seat_newly_listed", one_by_one)
        listing.list_guests(talk.deliberation, guests, None)
        expected = names()
        transaction.set_rollback(True)
    with django_assert_max_num_queries(160):  # Most of them open an overflow room.
        listing.list_guests(talk.deliberation, guests, None)
    assert names() == expected
    assert sum(map(len, expected.values())) == 46
