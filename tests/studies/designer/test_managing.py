import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from studies.actions import designing
from studies.models import Participant, Recruitment, Study
from tests.foundation.access.factories import make_member, signed_in
from tests.studies.factories import Trial

pytestmark = pytest.mark.django_db
CONSENT = {"kind": "consent", "name": "consent", "text": "May we?"}
ASKING = {
    "kind": "questionnaire",
    "name": "asking",
    "arms": ["b"],
    "questions": [{"kind": "text", "name": "why", "text": "Why <b>so</b>?"}],
}


def edit(trial, **changed):
    trial.study.draft |= changed
    trial.study.save(update_fields=["draft"])


def test_an_edit_reaches_people_only_as_a_new_version():
    trial = Trial(CONSENT)
    client, study = trial.staff(), trial.study
    assert designing.launch(study, None) == trial.version
    assert designing.snapshot(study) == designing.snapshot(study) != trial.version
    edit(trial, minutes=12)
    page = client.get(trial.manage("launch"))
    assert [(c.where, c.old, c.new) for c in page.context["changes"]] == [("minutes", 10, 12)]
    edit(trial, minutes=13)
    client.post(trial.manage("launch"), {"seen": page.context["seen"]})
    assert study.live_version() == trial.version
    seen = client.get(trial.manage("launch")).context["seen"]
    for _click in range(2):
        client.post(trial.manage("launch"), {"seen": seen})
    launched = study.versions.filter(number__isnull=False)
    assert [(v.number, v.design.minutes) for v in launched] == [(1, 10), (2, 13)]
    assert "minutes" in client.get(trial.manage("version", 2)).text
    edit(trial, steps=[])
    seen = client.get(trial.manage("launch")).context["seen"]
    assert (
        "Mend the design" in client.post(trial.manage("launch"), {"seen": seen}, follow=True).text
    )
    assert study.live_version().number == 2


def test_a_downloaded_file_loads_as_the_same_study_and_a_faulty_one_makes_none():
    trial = Trial(CONSENT, ASKING, arms=[{"name": "a"}, {"name": "b"}])
    client, address = trial.staff(), reverse("studies:load", args=[trial.organisation.slug])
    saved = client.get(trial.manage("file")).content
    faulty = saved.replace(b"- b", b"- c")
    refused = client.post(address, {"file": SimpleUploadedFile("s.yaml", faulty)})
    assert "There is no arm called “c”" in refused.text
    assert Study.objects.count() == 1
    client.post(address, {"file": SimpleUploadedFile("s.yaml", saved)})
    assert [study.draft for study in Study.objects.all()] == [trial.study.draft] * 2
    client.post(
        trial.manage("replace"), {"file": SimpleUploadedFile("s", faulty), "unfinished": "on"}
    )
    assert "There is no arm called “c”" in client.get(trial.manage("design")).text


def test_the_board_sees_the_protocol_and_previews_until_its_link_is_turned_off():
    trial = Trial(CONSENT, ASKING, arms=[{"name": "a"}, {"name": "b"}], keep_days=90)
    trial.answered({"why": "A private answer"})
    client, board = trial.staff(), Client()
    client.post(trial.manage("board_link"), {"do": "make"})
    link = trial.url("board", Study.objects.get().board_secret)
    page = board.get(link).text
    for expected in ("May we?", "Why &lt;b&gt;so", "Only in these arms", "kept for 90 days"):
        assert expected in page
    assert "A private answer" not in page
    assert "May we?" in board.post(link, {"arm": "b"}, follow=True).text
    assert Participant.objects.get(mode="preview").arm == "b"
    assert board.get(trial.url("board", "guess")).status_code == 404
    for do in ("end", "make"):
        client.post(trial.manage("board_link"), {"do": do})
        assert board.get(link).status_code == 404
    assert board.get(trial.url("page")).status_code == 403


def test_only_the_team_sees_a_study_and_an_owner_only_once_the_team_has_gone():
    trial = Trial(CONSENT, title="Secret plan")
    owner = make_member(trial.organisation, Role.OWNER)
    observer = make_member(trial.organisation, Role.OBSERVER)
    client, staff = signed_in(owner), trial.staff()
    listing = reverse("studies:list", args=[trial.organisation.slug])
    staff.post(trial.manage("team"), {"add": observer.pk})
    staff.post(trial.manage("team"), {"remove": trial.researcher.pk})
    client.post(trial.manage("rescue"))
    assert list(trial.study.team.all()) == [trial.researcher]
    assert client.get(trial.manage("overview")).status_code == 404
    assert "Secret plan" not in client.get(listing).text
    trial.researcher.memberships.update(role=Role.OBSERVER)
    assert "Take over “Secret plan”" in client.get(listing).text
    assert client.post(trial.manage("rescue"), follow=True).request["PATH_INFO"] == trial.manage(
        "overview"
    )
    assert AuditEntry.objects.get(action="study.rescued").actor == owner


def test_a_study_is_deleted_only_once_it_is_closed():
    trial = Trial(CONSENT)
    trial.answered({})
    client = trial.staff()
    for do, left in (("pause", 1), ("reopen", 1), ("close", 0)):
        client.post(trial.manage("state"), {"do": do})
        client.post(trial.manage("delete"))
        assert Study.objects.count() == Participant.objects.count() == left


def test_the_protocol_says_how_people_come_and_writes_whole_numbers_whole():
    age = {"kind": "number", "name": "age", "text": "Age?", "least": 18}
    trial = Trial(CONSENT, {"kind": "questionnaire", "name": "about", "questions": [age]})
    Recruitment.objects.create(study=trial.study, way="prolific", total=40, completed_code="HUSH")
    page = trial.staff().get(trial.manage("protocol")).text
    assert "Prolific. Most people: 40." in page
    assert (">18<" in page, "18.0" in page, "HUSH" in page) == (True, False, False)
