import pytest
from django.http import QueryDict
from django.test import Client

from studies import visits
from studies.actions import answering
from studies.actions.answering import Outcome
from studies.models import Participant
from studies.signals import participant_ended
from studies.steps import Again
from studies.steps.instructions import Instructions
from tests.foundation.access.factories import at_once
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, CONSENT, Person, asking, reading

pytestmark = pytest.mark.django_db
AGE = asking("about", "age")


def test_a_person_goes_through_their_arms_pages_in_their_own_order():
    sizes = [{"name": "big", "values": {"n": 9}}, {"name": "small", "values": {"n": 1}}]
    trial = Trial(
        reading("lefts", arms=["left"]),
        reading("early", show_if=[{"variable": "guess__big", "test": "answered"}]),
        asking("ask", "guess", within="size"),
        reading("tell", within="size", text="A {{ pet }}: {{ guess }} of {{ n }}."),
        {"kind": "debrief", "name": "debrief", "text": "It was about pets."},
        arms=ARMS,
        within=[{"name": "size", "conditions": sizes}],
    )
    person = Person(trial, "preview", "right")
    for size in person.row.orders["size"]:
        assert person.page == f"ask__{size}"
        assert f"A dog: {len(size)} of {9 if size == 'big' else 1}." in person.send(guess=len(size))
        person.send()
    assert "It was about pets." in person.look()
    assert "Thank you for taking part" in person.send()
    assert person.answers == {"guess__big": 3, "guess__small": 5}


def test_the_same_answers_twice_are_harmless_and_different_ones_are_not_passed_off_as_saved():
    person = Person(Trial(AGE, asking("home", "rooms"), reading("last")))
    person.send(age=30)
    assert "not saved" not in person.send("about", age=30)
    assert "We kept your first" in person.send("about", age=31)
    assert "out of date" in person.send("last")
    assert "out of date" in person.send("home", rooms=2, _who="somebody")
    assert "out of date" in person.send("a\0b")
    assert (person.page, person.answers) == ("home", {"age": 30})


@pytest.mark.django_db(transaction=True)
def test_of_two_tabs_sent_at_one_moment_one_is_saved_and_the_other_is_told():
    person = Person(Trial(AGE))
    tabs = [(person.row, QueryDict(f"page=about&age={age}")) for age in (30, 31)]
    outcomes = at_once(*(lambda tab=tab: answering.submit(*tab) for tab in tabs))
    assert set(outcomes) == {Outcome.SAVED, Outcome.ANSWERED_BEFORE}
    assert person.answers == {"age": 30 + outcomes.index(Outcome.SAVED)}


def test_a_double_click_on_a_wrong_answer_is_one_attempt(monkeypatch):
    def count_an_attempt(step, visit, data):
        visit.record.state["tries"] = visit.record.state.get("tries", 0) + 1
        return Again()

    monkeypatch.setattr(Instructions, "submit", count_an_attempt)
    person = Person(Trial())
    for showing, tries in (("a", 1), ("a", 1), ("b", 2), ("b", 2)):
        person.send(answer="wrong", _showing=showing)
        assert person.row.pages.get().state == {"tries": tries}


def test_a_draft_survives_a_reload_and_is_not_an_answer():
    trial = Trial(AGE)
    person = Person(trial)
    person.client.post(trial.url("save_draft"), {"page": "about", "age": "4711"})
    assert 'value="4711"' in person.look()
    assert person.answers == {}


def test_an_early_answer_is_held_until_the_least_time_has_passed():
    trial = Trial(AGE | {"min_seconds": 60})
    person, preview = Person(trial), Person(trial, "preview")
    assert '<input type="hidden" name="age" value="30">' in person.send(age=30)
    assert person.answers == {}
    person.spend(60)
    person.send(age=30)
    preview.send(age=30)
    assert person.answers == preview.answers == {"age": 30}


@pytest.mark.parametrize(
    ("seconds", "kept", "timed_out"), [(50, 2, False), (61, 2, True), (70, 1, True)]
)
def test_the_server_takes_no_answer_after_the_time_limit(seconds, kept, timed_out):
    trial = Trial(AGE | {"max_seconds": 60})
    person = Person(trial)
    assert 60 < int(person.response["Refresh"].partition(";")[0]) <= 65
    person.client.post(trial.url("save_draft"), {"page": "about", "age": 1})
    person.spend(seconds)
    person.client.post(trial.url("save_draft"), {"page": "about", "age": 2})
    assert ("had run out" in person.send(age=2)) == (kept == 1)
    assert (person.answers, person.row.pages.get().timed_out) == ({"age": kept}, timed_out)


def test_a_reload_does_not_restart_the_clock():
    person = Person(Trial(reading("flash", max_seconds=5), AGE))
    person.spend(6)
    assert "This is flash" not in person.look()
    assert person.page == "about"


def test_consent_needs_every_tick_and_records_which_wording_was_agreed_to():
    agreed = []
    for text in ("One.", "Two.", "One."):
        person = Person(Trial(CONSENT | {"text": text, "statements": ["Adult", "Willing"]}))
        assert 'value="1" checked' in person.send(consent="yes", ticked=["1"])
        person.send(ticked=["0", "1"])
        assert person.answers == {}
        person.send(consent="yes", ticked=["0", "1"])
        agreed.append(person.answers["consent_version"])
    assert agreed[0] == agreed[2] != agreed[1]


def test_declining_needs_no_wait_and_keeps_only_the_count():
    person = Person(Trial(AGE, CONSENT | {"min_seconds": 60}, reading("more"), arms=ARMS))
    person.send(age=30)
    assert "You are not taking part" in person.send(consent="no")
    assert "not saved" not in person.send("consent", consent="no")
    person.send("consent", consent="yes")
    assert (person.row.status, person.row.arm, person.row.pages.count()) == ("declined", "", 0)


def test_withdrawing_after_the_end_deletes_answers_once_others_have_seen_them(monkeypatch):
    trial = Trial(AGE, reading("last"))
    person, other, heard = Person(trial), Person(trial), []
    other.send(age=50)
    person.send(age=30)
    person.send()

    def hear(participant, previous, **_):
        heard.append((previous, participant.status, visits.values_of(participant)))

    monkeypatch.setattr(Instructions, "erase", lambda step, who: heard.append(who))
    participant_ended.connect(hear)
    person.look(trial.url("withdraw"))
    person.client.post(trial.url("withdraw"), {"_who": other.row.key})
    assert person.answers == {"age": 30}
    for _ in range(2):
        person.client.post(trial.url("withdraw"))
    participant_ended.disconnect(hear)
    assert heard == [("completed", "withdrawn", {"age": 30}), person.row]
    assert "You have withdrawn" in person.send("about", age=30)
    assert (person.row.pages.count(), other.answers) == (0, {"age": 50})


def test_a_private_link_resumes_only_when_its_button_is_pressed_and_only_in_its_study():
    trial, elsewhere = Trial(AGE, reading("last")), Trial()
    person, phone = Person(trial), Client()
    link = trial.url("resume", person.row.secret)
    assert link in person.send(age=30)
    assert phone.get(link).status_code == 200
    assert phone.get(trial.url("page")).status_code == 403
    assert "This is last" in phone.post(link, follow=True).text
    assert phone.cookies["study"]["path"] == f"/studies/{trial.study.key}/"
    assert phone.get(elsewhere.url("page")).status_code == 403
    assert phone.get(elsewhere.url("resume", person.row.secret)).status_code == 404
    phone.post(trial.url("leave"))
    assert phone.get(trial.url("page")).status_code == 403


@pytest.mark.parametrize(("state", "answers"), [("paused", {"age": 30}), ("closed", {})])
def test_a_paused_study_lets_people_finish_and_a_closed_one_only_withdraw(state, answers):
    trial = Trial(AGE)
    person = Person(trial)
    trial.study.state = state
    trial.study.save()
    person.send(age=30)
    assert person.answers == answers
    person.client.post(trial.url("withdraw"))
    assert person.row.status == "withdrawn"


def test_a_full_quota_ends_the_study_before_an_arm_is_drawn():
    quota = {"name": "thirty", "limit": 1, "when": [{"variable": "age", "value": 30}]}
    trial = Trial(AGE, reading("pet", text="{{ pet }}"), arms=ARMS, quotas=[quota])
    first, second = Person(trial), Person(trial)
    first.send(age=30)
    assert "We have enough people" in second.send(age=30)
    assert (first.page, second.row.arm) == ("pet", "")


def test_a_printed_page_has_no_form_makes_nothing_and_hides_the_way_back():
    external = {"kind": "external", "name": "out", "url": "https://survey.example/s"}
    trial = Trial(CONSENT, external, {"kind": "waiting_room", "name": "wait"})
    printed = "".join(
        visits.render_page(visits.Visit(None, trial.study, trial.design, page, {}))
        for page in trial.design.pages()
    )
    assert all(words in printed for words in ("parks", "survey.example", "finding you a group"))
    assert "<form" not in printed
    assert "/back/" not in printed
    assert not Participant.objects.exists()
