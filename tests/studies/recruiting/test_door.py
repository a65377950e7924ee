import csv
from datetime import timedelta

import pytest
from django.test import Client

from foundation.access.throttle import Limit
from studies.actions.admitting import admit
from studies.models import Recruitment
from studies.views import door
from tests.foundation.access.factories import at_once
from tests.studies.factories import Trial
from tests.studies.recruiting.arrivals import Arrival, recruiting
from tests.studies.taking.people import CONSENT, Person, asking, reading

pytestmark = pytest.mark.django_db


def test_a_form_sent_twice_enrols_once_and_opening_the_door_enrols_nobody():
    trial = recruiting("link")
    assert "A study" in Client().get(trial.url("start")).text
    assert not trial.study.participants.exists()
    person = Arrival(trial)
    del person.client.cookies["study"]  # The first answer never arrived.
    person.knock()
    assert (person.page, trial.study.participants.count()) == ("consent", 1)
    Arrival(trial)
    assert trial.study.participants.count() == 2


def test_an_id_enters_once_across_versions_and_resumes_without_the_draft():
    trial = recruiting()
    first = Arrival(trial, "PROLIFIC_PID=abc123&SESSION_ID=s1")
    first.send(consent="yes")
    first.client.post(trial.url("save_draft"), {"page": "about", "age": "7654321"})
    assert "7654321" in first.look()
    trial.study.versions.create(number=2, definition=trial.version.definition)
    again = Arrival(trial, "prolific_pid=ABC123")
    assert (again.row, again.page) == (first.row, "about")
    assert "7654321" not in again.response.text
    again.send(age=30)
    again.send()
    late = Arrival(trial, "PROLIFIC_PID=abc123").response
    assert "already taken part" in late.text
    assert "WELLDONE" not in late.text
    assert list(trial.study.entries.values_list("reference", "submission")) == [("abc123", "s1")]


def test_another_id_in_the_same_browser_is_another_person():
    trial = recruiting()
    person = Arrival(trial, "PROLIFIC_PID=one")
    person.client.post(trial.url("start"), {"reference": "two"})
    assert trial.study.participants.count() == 2


@pytest.mark.parametrize("given", ["", "{{%PROLIFIC_PID%}}", "a,9.99", "=1+1", "me@example.org"])
def test_what_is_no_id_is_asked_for_again(given):
    trial = recruiting()
    person = Arrival(trial, f"PROLIFIC_PID={given}", reference=given)
    assert person.response.status_code == 422
    assert "Your participant id" in person.response.text
    assert not trial.study.participants.exists()


def test_each_ending_shows_only_its_own_code_and_a_preview_shows_none():
    trial = recruiting()
    person = Arrival(trial, "PROLIFIC_PID=a").answer(30)
    assert "WELLDONE" not in person.response.text
    assert "https://app.prolific.com/submissions/complete?cc=WELLDONE" in person.send()
    child = Arrival(trial, "PROLIFIC_PID=b").answer(12).response.text
    assert "cc=NOTYOU" in child
    assert "WELLDONE" not in child
    preview = Person(trial, "preview")
    preview.send(consent="yes")
    preview.send(age=30)
    assert "WELLDONE" not in preview.send()
    assert preview.row.status == "completed"
    Arrival(trial, "PROLIFIC_PID=c").send(consent="no")
    assert [entry.reference for entry in trial.study.entries.all()] == ["a", "b"]


def test_the_address_that_sona_shows_gets_the_persons_id():
    trial = recruiting("link")
    staff, url = trial.staff(), "https://sona.example/credit?token=t&survey_code="
    bad = staff.post(trial.manage("recruit"), {"way": "sona", "completed_url": "javascript:x"})
    assert (bad.status_code, Recruitment.of(trial.study).way) == (422, "link")
    saved = {"way": "sona", "completed_url": url + "XXXX"}
    assert "?id=%SURVEY_CODE%" in staff.post(trial.manage("recruit"), saved, follow=True).text
    assert "survey_code=4711" in Arrival(trial, "id=4711").finish().response.text


def test_a_code_works_once_however_it_is_typed():
    trial = recruiting("code")
    staff = trial.staff()
    for _click in range(2):
        staff.post(trial.manage("make_codes"), {"wanted": 2})
    text = staff.get(trial.manage("codes")).getvalue().decode("utf-8-sig")
    code, _other = (row["code"] for row in csv.DictReader(text.splitlines()))
    assert "not a code" in Arrival(trial, reference="AAAA").response.text
    Arrival(trial, reference=code).send(consent="no")
    assert Arrival(trial, reference=code.lower().replace("-", " ")).finish().row.ended_at
    assert "already taken part" in Arrival(trial, reference=code).response.text


def test_a_paused_study_lets_in_only_those_who_have_started():
    trial = recruiting()
    Arrival(trial, "PROLIFIC_PID=a")
    trial.study.state = "paused"
    trial.study.save()
    assert Arrival(trial, "PROLIFIC_PID=a").page == "consent"
    assert "not taking new people" in Arrival(trial, "PROLIFIC_PID=b").response.text


def test_a_flood_from_one_address_is_turned_away(monkeypatch):
    monkeypatch.setattr(door, "STARTS", Limit("starts", 2, timedelta(minutes=10)))
    trial = recruiting("link")
    assert [Arrival(trial).response.status_code for _ in range(3)] == [200, 200, 429]


def test_one_id_in_four_tabs_at_once_is_one_person(transactional_db):
    study = recruiting().study
    at_once(*[lambda: admit(study, "abc")] * 4)
    assert study.participants.count() == 1


def test_an_id_alone_shows_no_earlier_answer_but_the_same_submission_does():
    echo = reading(
        "echo", text="You said {{age}}.", show_if=[{"variable": "age", "test": "answered"}]
    )
    trial = Trial(CONSENT, asking("about", "age"), echo)
    Recruitment.objects.create(study=trial.study, way="prolific")
    Arrival(trial, "PROLIFIC_PID=abc&SESSION_ID=s1").answer(7654321)
    assert "You said 7654321." in Arrival(trial, "PROLIFIC_PID=abc&SESSION_ID=s1").response.text
    other = Arrival(trial, "PROLIFIC_PID=abc&SESSION_ID=s2")
    assert "You said (your earlier answer)." in other.response.text
    assert other.answers["age"] == 7654321
