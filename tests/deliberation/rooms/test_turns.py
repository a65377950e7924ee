from datetime import timedelta

import pytest
from django.utils import timezone

from deliberation.actions import turns
from deliberation.models import Participant, Seat, Turn
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db


def speaker(talk):
    turn = Turn.objects.filter(state="speaking").first()
    return turn and talk.people.index(turn.participant)


def change(talk, person, **fields):
    Participant.objects.filter(pk=talk.people[person].pk).update(**fields)
    talk.people[person].refresh_from_db()


def test_everyone_gets_a_turn_before_anyone_gets_a_second():
    talk = Talk(people=5)
    (room,) = talk.round([0, 1, 2, 3])
    change(talk, 1, seen_at=timezone.now() - timedelta(minutes=5))
    for _ in range(2):
        turns.go_round(talk.seat(3))
    assert speaker(talk) == 0
    turns.finish(talk.seat(2))
    assert speaker(talk) == 0, "only the speaker ends a turn"
    turns.finish(talk.seat(0))
    turns.ask(talk.seat(0))
    turns.go_round(talk.seat(3))
    turns.arrive(Seat.objects.create(room=room, stage=room.stage, participant=talk.people[4]))
    order = []
    while (person := speaker(talk)) is not None:
        order.append(person)
        turns.finish(talk.seat(person))
    assert order == [2, 3, 4, 0]
    turns.arrive(talk.seat(1))
    assert speaker(talk) == 1, "whoever was away kept their turn"


def test_no_speaker_can_stall_the_room():
    talk = Talk(people=5, turn_seconds=45)
    (room,) = talk.round()
    talk.browser(4).post(talk.url("room_turns", room.pk), {"action": "go_round"})
    assert "It is your turn" in talk.browser(0).get(room.get_absolute_url()).text
    assert "Your turn is coming" in talk.browser(1).get(room.get_absolute_url()).text
    speaking = Turn.objects.filter(state="speaking")
    assert 40 < (speaking.get().ends_at - timezone.now()).total_seconds() <= 45
    events = [
        lambda: None,
        lambda: speaking.update(ends_at=timezone.now()),
        lambda: Seat.objects.filter(participant=talk.people[1]).update(given_up=True),
        lambda: change(talk, 2, muted=True),
        lambda: turns.pass_up(talk.seat(3)),
    ]
    for expected, event in enumerate(events):
        event()
        turns.keep_time()
        assert speaker(talk) == expected
