import csv
import json
from contextlib import nullcontext

import pytest
from typer.testing import CliRunner

from foundation.access.models import Organisation
from foundation.messages import InputError
from studies.bots.browser import Browser
from studies.bots.running import send_bots
from studies.cli import commands
from studies.files import write_design
from studies.steps.questionnaire import Questionnaire
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, CONSENT, asking, reading

pytestmark = pytest.mark.django_db

RATING = {
    "kind": "questionnaire",
    "name": "rate",
    "questions": [{"kind": "likert", "name": "joy", "text": "Happy?", "points": 7}],
}


def cmas_study(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), obj=nullcontext)


def test_an_effect_planted_on_the_pilot_page_is_found_by_the_analysis_page():
    trial = Trial(CONSENT, RATING, arms=ARMS, comparisons=[{"outcome": "joy"}])
    person, staff = trial.answered({"joy": 1}, arm="left"), trial.staff()
    asked = {"number": 16, "seed": 1, "dropout": 0, "careless": 0, "variable": "joy", "shift": 3}
    page = staff.post(trial.manage("pilot"), asked | {"arm": "right"}, follow=True)
    assert "16 bots took the study" in page.text
    analysis = staff.get(trial.manage("analysis"), {"data": "simulated"}).context["analysis"]
    (contrast,) = analysis.planned[0].contrasts
    assert (contrast.result.sizes, contrast.is_clear) == ((8, 8), True)
    assert contrast.result.means.estimate > 0

    staff.post(trial.manage("pilot"), asked | {"number": 1})
    assert trial.study.participants.count() == 2
    staff.post(trial.manage("delete_bots"))
    assert list(trial.study.participants.all()) == [person]


def test_bots_fill_groups_and_the_one_left_over_goes_on_alone():
    room = {"kind": "waiting_room", "name": "room", "size": 2}
    trial = Trial(room, reading("slow", min_seconds=900), bots={"dropout": 0})
    send_bots(trial.version, 3, 0)
    people = list(trial.study.participants.all())
    assert [(p.mode, p.status) for p in people] == [("simulated", "completed")] * 3
    assert [p.groups.count() for p in people] == [1, 1, 0]
    assert all((p.ended_at - p.started_at).total_seconds() > 900 for p in people)


def test_a_page_that_bots_cannot_pass_is_named(monkeypatch):
    monkeypatch.setattr(Questionnaire, "as_bot", lambda *_: {})
    with pytest.raises(InputError, match="“about”"):
        send_bots(Trial(asking("about", "age"), bots={"dropout": 0}).version, 1, 0)


def test_a_bot_can_post_only_after_it_has_seen_a_form():
    url, browser = Trial().url("start"), Browser()
    assert browser.post(url).status_code == 403
    browser.get(url)
    assert browser.post(url).status_code == 302


def test_the_same_seed_gives_the_same_export_and_another_does_not(tmp_path):
    file = tmp_path / "study.yaml"
    file.write_text(write_design(Trial(CONSENT, RATING, arms=ARMS, bots={"dropout": 0.4}).design))

    def run(name, seed):
        out = tmp_path / name
        flags = ["--participants", 5, "--seed", seed, "--out", out, "--json"]
        report = json.loads(cmas_study("simulate", file, *flags).stdout)
        Organisation.objects.filter(slug="simulation").delete()
        rows = csv.DictReader((out / "participants.csv").read_text("utf-8").splitlines())
        statuses, arms = zip(*((row["status"], row["arm"]) for row in rows), strict=True)
        assert statuses.count("completed") == report["completed"]
        assert statuses.count("dropped") == report["dropped"] == 5 - report["completed"]
        assert report["arms"] == {arm: arms.count(arm) for arm in ("left", "right")}
        assert sorted(report["arms"].values()) == [2, 3]
        return {path.name: path.read_bytes() for path in out.iterdir()}

    assert run("a", 1) == run("b", 1) != run("c", 2)


def test_commands_list_and_check_studies_and_refuse_bad_input(tmp_path):
    assert "vote-explanations" in cmas_study("list").stdout
    assert (
        "placebo" in json.loads(cmas_study("check", "vote-explanations", "--json").stdout)["arms"]
    )
    (file := tmp_path / "bad.yaml").write_text("title: T\nminutes: many\n")
    for arguments, cause in [
        (["check", file], "bad.yaml: Line 2"),
        (["check", tmp_path / "none.yaml"], "cannot be opened: No such file"),
        (["check", "nonesuch"], "deliberation, "),
        (["simulate", "deliberation", "--out", file], "Cannot write"),
        (["simulate", "deliberation", "--out", tmp_path, "--participants", 0], "from 1 to"),
    ]:
        result = cmas_study(*arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_bots_that_all_drop_out_before_the_draw_still_fill_the_arms_evenly():
    trial = Trial(CONSENT, reading("intro"), arms=ARMS, bots={"dropout": 1})
    send_bots(trial.version, 6, 0)
    ends = sorted(trial.study.participants.values_list("arm", "status"))
    assert ends == [("left", "dropped")] * 3 + [("right", "dropped")] * 3
