from datetime import timedelta
from itertools import product

import pytest
from django.utils import timezone

from deliberation import presence
from deliberation.actions import chat
from deliberation.live import frames, statements
from deliberation.models import Message, Participant, Seat, Stage
from foundation.messages import InputError
from tests.deliberation.factories import Talk
from tests.foundation.languages.translating import read

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def talk():
    talk = Talk()
    talk.room, talk.other = talk.round([0, 1], [2, 3])
    return talk


def poll(talk, person, revision=0, digests=""):
    query = {"revision": revision, "digests": digests}
    return talk.browser(person).get(talk.url("room_news", talk.room.pk), query, headers=HTMX)


def test_a_form_sent_twice_is_said_once_but_a_changed_one_is_not_lost(talk):
    for text, key in [("Yes", "a"), ("Yes", "a"), ("No", "a"), ("Yes", "b")]:
        chat.say(talk.seat(0), text, key)
    chat.say(talk.seat(1), " Yes\x00\ud800\r\n", "a")
    chat.say(talk.seat(2), "One\r\ntwo", "a")
    said = list(talk.room.messages.values_list("number", "text"))
    assert said == [(1, "Yes"), (2, "No"), (3, "Yes"), (4, "Yes")]
    assert list(talk.other.messages.values_list("number", "text")) == [(1, "One\ntwo")]


def test_messages_are_limited_in_length_and_rate(talk):
    seat = talk.seat(0)
    for text, cause in [("x" * 2001, "2001 characters"), (" \n", "Type a message")]:
        with pytest.raises(InputError) as refusal:
            chat.say(seat, text, "key")
        assert cause in str(refusal.value)
    for number in range(10):
        chat.say(seat, "x" * 2000, str(number))
    with pytest.raises(InputError, match="very fast"):
        chat.say(seat, "More", "key")
    assert chat.say(seat, "x" * 2000, "9").number == 10
    assert chat.say(talk.seat(1), "Somebody else", "key").number == 11
    Message.objects.update(at=timezone.now() - timedelta(seconds=16))
    assert chat.say(seat, "More", "key").number == 12


def test_the_right_to_write_is_read_afresh_for_each_message(talk):
    muted, moved, gone, late = map(talk.seat, range(4))
    for seat in (muted, moved, gone, late):
        chat.say(seat, "Before", "key")
    Participant.objects.filter(pk=muted.participant_id).update(muted=True)
    Seat.objects.filter(pk=moved.pk).update(given_up=True)
    Participant.objects.filter(pk=gone.participant_id).update(has_left=True)
    for seat, cause in [(muted, "muted"), (moved, "no longer"), (gone, "no longer")]:
        with pytest.raises(InputError, match=cause):
            chat.say(seat, "After", "key")
    talk.round()
    with pytest.raises(InputError, match="no longer"):
        chat.say(late, "After", "key")


def test_the_room_works_without_a_script_and_a_refusal_keeps_the_draft(talk):
    Seat.objects.update(attended=False)
    browser, address = talk.browser(0), talk.room.get_absolute_url()
    page = browser.post(address, {"text": "<b>Trees</b>", "form_key": "a"}, follow=True).text
    assert "&lt;b&gt;Trees&lt;/b&gt;" in page
    assert "Here now: 1 of 2" in page
    assert [talk.seat(person).attended for person in (0, 1)] == [True, False]
    refused = browser.post(address, {"text": "y" * 2001, "form_key": "b"})
    assert refused.status_code == 422
    assert "y" * 2001 + "</textarea>" in refused.text
    assert "the most is 2000" in refused.text


def test_only_those_seated_in_a_room_now_can_read_or_write_it(talk):
    chat.say(talk.seat(0), "Between us", "key")
    address = talk.room.get_absolute_url()
    assert "Between us" in poll(talk, 1).text
    Seat.objects.filter(participant=talk.people[1]).update(given_up=True)
    for person in (1, 2):
        browser = talk.browser(person)
        assert poll(talk, person)["HX-Redirect"] == talk.url("here")
        assert browser.get(address, {"before": 5}).url == talk.url("here")
        assert browser.post(address, {"text": "Hello"}).url == talk.url("here")
        browser.post(talk.url("room_turns", talk.room.pk), {"action": "ask"})
    assert talk.room.messages.count() == 1
    assert not talk.room.turns.exists()


def test_a_poll_brings_only_what_is_new_hidden_or_erased(talk, monkeypatch):
    first, second, _ = (chat.say(talk.seat(0), text, "a") for text in ("Rude", "Private", "Kept"))
    digests = poll(talk, 1).text.split('data-digests="')[1].split('"')[0]
    assert poll(talk, 1, 3, digests).text == ""
    chat.set_hidden(first, True)
    chat.erase(Message.objects.filter(pk=second.pk))
    chat.announce(talk.room, "Five minutes")
    news = poll(talk, 1, 3, digests).text
    assert all(words in news for words in ("hid this", "was deleted", "Five minutes"))
    assert not any(words in news for words in ("Rude", "Private", "Kept", "Person"))
    chat.set_hidden(first, False)
    assert "Rude" in poll(talk, 1, 6, digests).text
    assert poll(talk, 1, "-1").status_code == 400
    monkeypatch.setattr(frames, "FURTHEST_BEHIND", 3)
    assert poll(talk, 1).text == frames.LEAVE


def test_a_long_chat_is_read_a_page_at_a_time(talk, django_assert_max_num_queries):
    Message.objects.bulk_create(
        Message(room=talk.room, number=number, author=talk.people[0], text=f"Point {number}.")
        for number in range(1, 106)
    )
    browser, address = talk.browser(0), talk.room.get_absolute_url()
    with django_assert_max_num_queries(16):
        latest = browser.get(address).text
    earlier = browser.get(address + "?before=6").text
    assert "?before=6" in latest
    assert [f"Point {n}." in latest for n in (5, 6, 105)] == [False, True, True]
    assert [f"Point {n}." in earlier for n in (1, 5, 6)] == [True, True, False]


def test_presence_lapses_and_is_not_written_on_every_request(talk, django_assert_num_queries):
    Participant.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    person = Participant.objects.first()
    with django_assert_num_queries(1):
        presence.touch(person)
        presence.touch(person)
    assert list(presence.present(talk.deliberation)) == [person]


def test_the_plain_sql_admits_exactly_the_holders_of_seats(talk):
    """Every mix of a seat given up, a person gone or muted, and a stage's state."""
    seat = talk.seat(0)
    states = Stage.State.values
    for given_up, has_left, muted, state in product(*[(False, True)] * 3, states):
        Seat.objects.filter(pk=seat.pk).update(given_up=given_up)
        Participant.objects.filter(pk=seat.participant_id).update(has_left=has_left, muted=muted)
        Stage.objects.update(state=state)
        for room in (talk.room, talk.other):
            held = room.seats.held().filter(participant__has_left=False)
            assert statements.seated(room.pk) == {each.participant_id for each in held}
            assert statements.is_muted(room.pk, seat.pk) is (muted if seat in held else None)


def test_a_room_number_too_large_for_the_database_is_not_found(talk):
    assert talk.browser(0).get(talk.url("room", 10**25)).status_code == 404


@pytest.mark.parametrize("page", ["room", "room_recommendations"])
def test_whoever_writes_after_the_round_has_ended_is_told_that_it_was_not_sent(talk, page):
    talk.round()
    answer = talk.browser(0).post(talk.url(page, talk.room.pk), {"text": "Late"}, follow=True)
    assert "so that was not sent" in answer.text
    assert not Message.objects.exists()


def test_steps_are_named_in_the_readers_language_in_the_plan_and_the_plenary(talk):
    talk.round(kind="plenary", title="What matters to us?")
    for client in (None, talk.browser(0)):
        page = read(talk.url("here"), "pl", client)
        assert "Co jest dla nas ważne?" in page
        assert "What matters" not in page
