from datetime import timedelta

import pytest
from django.utils import timezone

from deliberation.actions import chat, joining
from deliberation.actions.erasing import erase_participant
from deliberation.models import Message, Participant, PollAnswer, Rating
from elections.electorate import personal_data as roll
from elections.electorate.fingerprints import Fingerprints
from foundation.personal_data import actions as personal_data
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db


@pytest.fixture
def talk():
    talk = Talk(people=5)
    talk.poll("opening_poll", "Bench", *["Pool"] * 4)
    (room,) = talk.round()
    option = talk.vote.contest.options.get(key="Park")
    for number, person in enumerate(talk.people):
        chat.say(talk.seat(number), f"Words of {number}", "form")
        Rating.objects.create(participant=person, option=option, stage=room.stage, value=number + 1)
        argument = talk.deliberation.arguments.create(
            room=room, author=person, option=option, is_for=True, text=f"Point {number}"
        )
        argument.endorsements.create(participant=talk.people[0])
        argument.endorsements.get_or_create(participant=talk.people[4])
    return talk


def said():
    return [
        text for text in Message.objects.filter(kind="chat").values_list("text", flat=True) if text
    ]


def test_a_person_gets_only_their_own_data_and_no_poll_answer(talk):
    copy = talk.browser(0).post(talk.url("my_data"), {"download": ""})
    assert [text for _at, text in copy.json()["Messages"]] == ["Words of 0"]
    assert copy.json()["Ratings"] == [["Talk in small groups", "Park", "Very bad"]]
    assert copy.json()["Polls answered"] == ["Opening poll"]
    assert "Bench" not in copy.text
    assert talk.people[0].pseudonym not in copy.text


def test_deleting_midway_takes_everything_and_is_no_way_round_a_mute(talk):
    person = joining.join(talk.deliberation, "someone", "Ann", {"Age": "70"})
    Participant.objects.filter(pk=person.pk).update(muted=True)
    erase_participant(person)
    assert not Participant.objects.filter(name="Ann").exists()
    back = joining.join(talk.deliberation, "someone", "Bea")
    assert (back.pk, back.name, back.traits, back.muted) == (person.pk, "Bea", {}, True)

    browser, other_device = talk.browser(0), talk.browser(0)
    for _twice in range(2):
        page = browser.post(talk.url("my_data"), {"erase": ""}, follow=True)
    assert "has not joined" in page.text
    assert "has not joined" in other_device.get(talk.url("my_data")).text
    assert said() == [f"Words of {number}" for number in range(1, 5)]
    assert [answer.approved for answer in PollAnswer.objects.all()] == [["Pool"]] * 4
    assert (Rating.objects.count(), talk.deliberation.arguments.count()) == (4, 4)


def test_deleting_afterwards_moves_no_total_and_cuts_the_link(talk):
    def files():
        return [
            staff.get(talk.manage("report_file", name)).getvalue() for name in ("polls", "ratings")
        ]

    staff = talk.finish().staff()
    before = files()
    assert "Point 0" in staff.get(talk.manage("report")).text
    Participant.objects.update(removed=True)
    page = talk.browser(0).post(talk.url("my_data"), {"erase": ""}, follow=True)
    assert "have been erased" in page.text
    assert files() == before
    assert "Point 0" not in staff.get(talk.manage("report")).text
    erased = Participant.objects.get(erased=True)
    assert not PollAnswer.objects.filter(pseudonym=erased.pseudonym).exists()
    assert erased.subject != talk.people[0].subject


@pytest.mark.parametrize("at_the_desk", [True, False])
def test_a_voters_words_go_with_their_entry_on_the_roll(talk, at_the_desk):
    election, email = talk.vote.election, "ann@example.org"
    voter = election.voters.first()
    voter.email, voter.email_hash = email, Fingerprints(election.key).email(email)
    voter.save()
    person = joining.join(talk.deliberation, joining.subject_of(voter), "Ann")
    for theirs in (talk.people[0].messages, talk.people[0].arguments):
        theirs.update(author=person)
    talk.people[0].ratings.update(participant=person)
    (record,) = personal_data.held(talk.organisation, email)["roll"]
    assert record["Discussion"]["Arguments"] == [["Park", "For", "Point 0"]]
    assert record["Discussion"]["Ratings"] == []
    if at_the_desk:
        roll.erase_voter(voter, talk.organiser)
    else:
        personal_data.erase(talk.organisation, None, email)
    assert said() == [f"Words of {number}" for number in range(1, 5)]
    assert not Participant.objects.filter(name="Ann").exists()


def test_an_address_typed_for_a_call_opens_nothing_but_itself(talk):
    Participant.objects.filter(name="Person 0").update(call_email="Ann@example.org")
    held = personal_data.held(talk.organisation, "ann@example.org")
    assert "Person 0" not in str(held["discussions"])
    personal_data.erase(talk.organisation, None, "ann@example.org")
    assert Participant.objects.get(name="Person 0").call_email == ""


@pytest.mark.parametrize("is_finished", [True, False])
def test_names_and_chat_expire_and_the_report_stays(talk, is_finished):
    if is_finished:
        talk.finish().staff().get(talk.manage("report"))
    for days, left in ((-1, 5), (1, 0), (2, 0)):
        then = timezone.now() - timedelta(days=talk.organisation.retention_days + days)
        talk.deliberation.stages.update(started_at=then, ends_at=then)
        Participant.objects.update(seen_at=then)
        personal_data.sweep()
        assert (len(said()), Participant.objects.exclude(name="").count()) == (left, left)
    assert talk.organisation.audit_entries.filter(action="data.expired").count() == 1
    assert not talk.deliberation.arguments.exclude(author=None).exists()
    page = talk.finish().staff().get(talk.manage("report")).text
    assert "Point 0" in page
    assert "3.0 (5)" in page
