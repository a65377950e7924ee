from datetime import timedelta

import pytest
from django.utils import timezone

from deliberation import news
from deliberation.actions import course, joining, planning, polls
from deliberation.models import Participant, PollAnswer, Stage
from deliberation.signals import deliberation_finished
from elections.actions.contests import add_contest, remove_contest
from elections.actions.options import add_options, delete_option
from elections.actions.phases import keep_dates
from elections.actions.rehearsing import rehearse
from elections.engine.formats.options import OptionRow
from elections.readiness import obstacles
from foundation.access.models import AuditEntry
from foundation.live.news import stamps
from foundation.messages import InputError
from tests.deliberation.course.events import PLAN, Event, place
from tests.elections.factories import Vote, hidden

pytestmark = pytest.mark.django_db


def ago(**time):
    return timezone.now() - timedelta(**time)


def test_each_press_of_a_button_sent_twice_moves_on_once():
    event, finished = Event(people=2), []
    staff = event.vote.staff()

    def note(deliberation, **_):
        finished.append(deliberation)

    deliberation_finished.connect(note)
    seen, button = [], event.manage("start")
    for _ in PLAN:
        staff.post(button)
        staff.post(button)
        seen.append(str(event.stage))
        button = event.manage("advance", event.stage.pk)
        assert "You cannot go back" in staff.get(button).text
        assert f"Now: {seen[-1]}" in staff.get(event.manage("overview")).text
    assert (seen, finished) == (["Opening poll", "First", "Second", "Closing poll"], [])
    staff.post(button)
    staff.post(event.manage("start"))
    assert "has finished" in staff.post(button, follow=True).text
    assert finished == [event.deliberation]


def test_the_clock_starts_and_ends_only_what_is_due():
    event = Event(people=1, starts_at=ago(minutes=1))
    course.keep_time()
    assert event.stage is None
    joining.join(event.deliberation, "second", "Ben")
    for _ in range(2):
        course.keep_time()
    assert event.stage.kind == "opening_poll"
    Stage.objects.filter(state="current").update(ends_at=ago(hours=3))
    course.keep_time()
    assert event.stage.title == "First"
    assert event.stage.ends_at > ago(minutes=-19)
    event.advance()
    course.keep_time()
    assert (event.stage.title, event.stage.ends_at) == ("Second", None)


def test_more_time_is_given_once_and_the_clock_can_stop():
    event = Event(people=2).advance(2)
    staff, planned = event.vote.staff(), event.stage.ends_at
    address = event.manage("extend", event.stage.pk)

    def press_twice(**data):
        data["ends_at"] = hidden(staff.get(event.manage("overview")), "ends_at")
        staff.post(address, data)
        staff.post(address, data)
        return event.stage.ends_at

    for never_seen in ("9999-12-31T23:59", "0001-01-01T00:00+14:00"):
        assert staff.post(address, {"minutes": 5, "ends_at": never_seen}).status_code == 302
    assert press_twice(minutes=5) == planned + timedelta(minutes=5)
    assert press_twice() is None
    assert ago(minutes=-4) < press_twice(minutes=5) < ago(minutes=-5)


@pytest.mark.parametrize(("minutes", "ends"), [(5, True), (3 * 1440, False), (None, False)])
def test_only_a_short_timed_poll_ends_once_everyone_there_has_answered(minutes, ends):
    event = Event(people=3, plan=[{"kind": "opening_poll", "minutes": minutes}, *PLAN[1:]])
    poll, (quick, slow, away) = event.advance().stage, event.people
    Stage.objects.filter(pk=poll.pk).update(started_at=ago(minutes=4))
    Participant.objects.filter(pk=slow.pk).update(seen_at=ago(minutes=4))
    Participant.objects.filter(pk=away.pk).update(seen_at=ago(hours=1))
    polls.answer(quick, poll, ["Pool"])
    course.keep_time()
    assert event.stage == poll
    polls.answer(slow, poll, [])
    course.keep_time()
    assert (event.stage != poll) == ends


def test_a_poll_keeps_one_answer_each_and_shows_none_beside_a_name():
    event = Event(Vote(codes=1, max_choices=2))
    browser, entries = event.enter("Ada"), AuditEntry.objects.count
    poll = event.advance().stage
    address, logged = event.url("poll", poll.pk), entries()
    assert place(browser.get(event.url("here"), follow=True)) == "poll"
    for data, problem in [
        ({}, "Tick at least one"),
        ({"approved": ["Pool", "Park", "Bench"]}, "Tick no more than 2"),
        ({"approved": ["Moon"]}, "taken away"),
        ({"approved": ["Pool"], "none": ""}, "take your ticks off"),
    ]:
        assert problem in browser.post(address, data).text
    assert not PollAnswer.objects.exists()
    browser.post(address, {"none": ""})
    assert PollAnswer.objects.get().approved == []
    thanks = browser.post(address, {"approved": ["Park", "Pool"]}, follow=True).text
    assert PollAnswer.objects.get().approved == ["Pool", "Park"]
    assert "Your answer is saved" in thanks
    assert "Pool" not in thanks
    again = browser.get(address).text
    assert not any(word in again for word in ("Ada", "checked", PollAnswer.objects.get().pseudonym))
    assert entries() == logged

    event.advance()
    assert "was not saved" in browser.post(address, {"approved": "Bench"}, follow=True).text
    with pytest.raises(InputError, match="has ended"):
        polls.answer(Participant.objects.get(), poll, ["Bench"])
    assert PollAnswer.objects.get().approved == ["Pool", "Park"]


def test_a_new_option_does_not_inherit_the_ticks_of_a_deleted_one():
    event = Event(people=1).advance()
    vote, poll = event.vote, event.stage
    polls.answer(event.people[0], poll, ["Pool", "Park"])
    delete_option(vote.contest.options.get(key="Pool"), vote.organiser)
    add_options(vote.contest, vote.organiser, [OptionRow(1, "Pool", "Prison", cost=5)])
    assert PollAnswer.objects.get().approved == ["Park"]
    assert event.stage.option_keys == ["Park", "Café", "Bench"]
    assert "Pool" in event.advance(3).stage.option_keys


def test_a_discussion_whose_contest_is_removed_skips_its_poll_and_finishes():
    event = Event()
    vote, browser, first = event.vote, event.enter(), event.vote.contest
    event.advance()
    add_contest(vote.election, vote.organiser, title="Board", seats=1)
    remove_contest(first, vote.organiser)
    assert place(browser.get(event.url("here"), follow=True)) == "poll"
    assert "about no part" in vote.staff().get(event.manage("overview")).text
    assert place(event.advance() and browser.get(event.url("here"), follow=True)) == "room"
    assert event.advance(2).deliberation.phase == "finished"


def test_the_vote_waits_for_its_discussion_and_says_that_its_date_passed():
    event = Event(people=2).advance(2)
    vote, staff = event.vote, event.vote.staff()
    with pytest.raises(InputError, match="Finish the discussion"):
        vote.open()
    assert not hasattr(rehearse(vote.election, vote.organiser), "deliberation")
    vote.set(opens_at=ago(minutes=-10))
    assert "before the discussion can end" in staff.get(event.manage("overview")).text
    vote.set(opens_at=ago(minutes=1))
    keep_dates()
    for address in (vote.manage("checklist"), event.manage("overview")):
        assert "did not open on its date" in staff.get(address).text

    staff.post(event.manage("finish"))
    assert event.titles() == ["Opening poll", "First"]
    topic = news.course_topic(vote.election.deliberation.pk)
    last_heard = stamps([topic])
    assert vote.open().election.takes_ballots
    assert stamps([topic]) != last_heard
    assert event.manage("overview") in staff.get(vote.manage("checklist")).text
    with pytest.raises(InputError, match="Voting has opened"):
        planning.remove(event.deliberation, None)


def test_removing_a_discussion_frees_the_vote():
    event = Event(people=2).advance(2)
    assert obstacles(event.vote.election)
    event.vote.staff().post(event.manage("remove"))
    assert not obstacles(event.vote.election)
    assert not Participant.objects.exists()


def test_rooms_get_the_call_of_their_number_and_the_plenary_the_main_one():
    plan = [{"kind": "round"}, {"kind": "plenary"}]
    one, two, main = (f"https://call.example/{name}" for name in ("one", "two", "main"))
    event = Event(people=4, plan=plan, room_size=2, room_links=[one], video_link=main).advance()

    def links():
        return list(event.stage.rooms.values_list("video_link", flat=True))

    assert links() == [one, ""]
    planning.change_settings(event.deliberation, None, room_links=[two, one])
    assert links() == [two, one]
    event.advance()
    assert links() == [main]
