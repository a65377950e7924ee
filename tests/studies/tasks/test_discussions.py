from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from deliberation.actions import course
from deliberation.models import Deliberation, Message, PollAnswer
from elections.dashboard import votes_of
from elections.models import Election
from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from studies.actions.ending import withdraw
from studies.bots.running import send_bots
from studies.visits import values_of
from tests.foundation.access.factories import make_member
from tests.studies.factories import Trial
from tests.studies.tasks.helpers import BALLOT, Person, talking

WAIT = {"kind": "waiting_room", "name": "wait", "size": 2}
TALK = BALLOT | {"kind": "deliberation", "name": "talk"}


def post_here(person, **data):
    return person.client.post(person.look().request["PATH_INFO"], data, follow=True)


def run_out_the_clock():
    past = timezone.now() - timedelta(seconds=1)
    Deliberation.objects.update(starts_at=past)
    Deliberation.objects.get().stages.filter(state="current").update(ends_at=past)
    course.keep_time()


def test_a_group_talks_comes_back_with_measures_and_can_withdraw(db):
    arms = [{"name": "only", "values": {"grouping": "large"}}]
    trial, (one, two, three) = talking(arms=arms)
    assert Deliberation.objects.get().grouping == "large"
    for person, ticks in [(one, ["park"]), (two, ["park", "bus"]), (three, ["pool"])]:
        post_here(person, approved=ticks)
    course.keep_time()
    post_here(one, text="We need a park", form_key="1")
    post_here(two, text="=Buses first", form_key="1")
    assert "We need a park" in three.look().text
    talk = Deliberation.objects.get()
    left = three.client.post(reverse("deliberation:leave", args=[talk.key]), follow=True)
    assert "Welcome back." in left.text
    run_out_the_clock()
    for person in (one, two):
        post_here(person, approved=["bus"])
    run_out_the_clock()
    for person in (one, two):
        assert "Welcome back." in person.client.get(talk.get_absolute_url(), follow=True).text
    expected = {"met": 2, "messages": 1, "words": 4, "changed": 2, "stayed": True, "group": "d1"}
    expected |= {"agreement_before": (1 / 2 + 0) / 2, "agreement_after": 1, "after_bus": True}
    assert {name: one.values()[f"talk_{name}"] for name in expected} == expected
    assert (three.values()["talk_took_part"], three.values()["talk_stayed"]) == (True, False)
    assert "talk_changed" not in three.values()

    staff, transcript = trial.staff(), trial.manage("transcript", talk.key)
    assert transcript in staff.get(trial.manage("tasks")).text
    assert transcript not in staff.get(trial.manage("tasks") + "?data=simulated").text
    assert "We need a park" in staff.get(transcript).text
    chat = b"".join(staff.get(trial.manage("chat_file"))).decode()
    assert f'"d1",1,1,1,"{one.participant.key}",' in chat
    assert "'=Buses first" in chat

    withdraw(one.participant)
    assert list(Message.objects.exclude(text="").values_list("text", flat=True)) == ["=Buses first"]
    assert PollAnswer.objects.count() == 3
    trial.study.delete()
    assert not Election.objects.exists()


def test_nobody_outside_the_team_finds_a_studys_discussion(db):
    trial, _people = talking(2)
    talk, owner = Deliberation.objects.get(), Client()
    owner.force_login(make_member(trial.organisation, Role.OWNER))
    checklist = reverse("elections:checklist", args=[trial.organisation.slug, talk.election.key])
    pages = [talk.staff_url("moderate"), checklist, talk.get_absolute_url()]

    def found():
        return [
            "Secret topic" in Client().get("/").text,
            votes_of(trial.organisation).exists(),
            *(owner.get(page).status_code == 200 for page in pages),
        ]

    assert not any(found())
    assert owner.get(trial.manage("transcript", talk.key)).status_code == 404
    assert not AuditEntry.objects.filter(subject_name="Secret topic").exists()
    Election.objects.update(host_address="")
    assert all(found())


def test_someone_whose_group_never_comes_goes_on(db):
    trial = Trial(WAIT, TALK)
    gone, alone = Person(trial), Person(trial)
    gone.look()
    assert "You are in the lobby" in alone.look().text
    assert alone.send("talk").status_code == 200
    assert "talk_took_part" not in alone.values()
    run_out_the_clock()
    for person in (alone, gone):
        person.look()
        assert person.values()["talk_took_part"] is False
        assert person.participant.status == "completed"


def test_a_preview_goes_in_alone(db):
    previewer = Person(Trial(WAIT, TALK), "preview")
    previewer.look()
    assert "Which would you choose today?" in previewer.send("wait").text


def test_bots_vote_and_talk_and_deleting_them_leaves_nothing(db):
    ballot = BALLOT | {"marking": "points", "electorate": {"voters": 5}}
    trial = Trial(ballot, WAIT, TALK | {"rounds": [{}]}, bots={"dropout": 0})
    send_bots(trial.version, 4, seed=1)
    rows = [values_of(bot) for bot in trial.study.participants.filter(status="completed")]
    assert [row["talk_group"] for row in rows] == ["d1", "d1", "d2", "d2"]
    for row in rows:
        assert row["vote_park"] + row["vote_pool"] + row["vote_bus"] == 10
        assert (row["talk_met"], row["talk_stayed"]) == (1, True)
        assert row["talk_messages"] > 0
        assert "talk_changed" in row
    trial.study.participants.all().delete()
    assert not Election.objects.exists()
