import csv
import io
from zipfile import ZipFile

import frictionless
import pandas as pd
import pytest
from django.test import Client

from foundation.access.permissions import Role
from foundation.files.models import StoredFile
from studies import exporting
from studies.actions import exports
from studies.actions.ending import withdraw
from studies.definition.variables import DECLINED
from tests.foundation.access.factories import make_member
from tests.studies.data.designs import ARMS, ask, lasting, page, revise
from tests.studies.factories import Trial

pytestmark = pytest.mark.django_db
AWKWARD = '=1+1; "Łódź",\nand more'


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def trial():
    return Trial(
        page("first", ask("a", "likert"), ask("b", "likert"), ask("why", "text")),
        page("extra", ask("hours"), arms=["treated"]),
        page("last", ask("taste", "likert"), within="food"),
        arms=ARMS,
        within=[{"name": "food", "conditions": [{"name": "tea"}, {"name": "pie"}]}],
        scales=[{"name": "mood", "items": ["a", "b"], "reversed": ["b"]}],
    )


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")  # In pandas' own call.
def test_every_format_holds_the_same_answers_and_the_package_validates(trial, tmp_path):
    given = {"a": 5, "b": 2, "why": AWKWARD, "hours": -1.5, "taste__tea": 1, "taste__pie": 3}
    whole = trial.answered(given, arm="treated", orders={"food": ["pie", "tea"]}, **lasting(90))
    gappy = trial.answered({"a": DECLINED, "b": None}, arm="control", status="dropped")
    late = trial.answered({"a": 1, "taste__pie": 2}, arm="treated", status="active", ended_at=None)
    late.pages.filter(page="first").update(timed_out=True)
    gone = trial.answered({}, status="withdrawn")
    trial.answered(given, mode="simulated")
    exporting.write_all(trial.study, "real", tmp_path)

    wide = read(tmp_path / "participants.csv")
    assert [row["participant"] for row in wide] == [whole.key, gappy.key, late.key, gone.key]
    expected = {"mood": "4.5", "why": "'" + AWKWARD, "hours": "-1.5", "a": "5", "excluded": "0"}
    expected |= {"seconds": "90.0", "food___order": "pie tea", "ended_at": "2026-05-01T12:01:30Z"}
    assert wide[0].items() >= expected.items()
    assert (wide[1]["a"], wide[3]["started_at"]) == ("", "")
    codebook = {row["variable"]: row for row in read(tmp_path / "codebook.csv")}
    assert list(codebook) == list(wide[0])
    assert codebook["a"]["label"] == "Your a?"
    assert "b (reversed)" in codebook["mood"]["note"]

    long = read(tmp_path / "answers.csv")
    why = {
        p: [r["missing"] for r in long if r["participant"] == p.key] for p in (gappy, late, gone)
    }
    # In the order a, b, why, hours, taste with tea, taste with pie, mood.
    assert why == {
        gappy: [
            "declined",
            "left_empty",
            *["not_shown"] * 2,
            *["not_reached"] * 2,
            "too_few_items",
        ],
        late: ["", *["timed_out"] * 2, *["not_shown"] * 2, "", "too_few_items"],
        gone: [],
    }
    assert [long[5][part] for part in ("item", "condition", "value")] == ["taste", "pie", "3"]

    table = pd.read_parquet(tmp_path / "participants.parquet")
    assert table.loc[0, list(given)].to_dict() == given
    assert table.loc[0, "started_at"] == whole.started_at
    assert pd.read_parquet(tmp_path / "answers.parquet")["value"].sum() == 5 + 2 - 1.5 + 4 + 4.5 + 3
    sheet = pd.read_excel(tmp_path / "participants.xlsx", engine="calamine")
    assert sheet.loc[0, list(given)].to_dict() == given

    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.valid, report.flatten(["type", "message"])
    path = tmp_path / "participants.csv"
    path.write_bytes(path.read_bytes().replace(b",5,2,", b",6,2,"))
    faults = frictionless.validate(tmp_path / "datapackage.json").flatten(["type"])
    assert ["constraint-error"] in faults


def test_a_changed_question_and_its_score_get_columns_of_their_own(trial, tmp_path):
    trial.answered({"a": 5, "b": 1})
    revise(trial, steps=[page("first", ask("a", "likert", points=7), ask("b", "likert"))])
    trial.answered({"a": 7, "b": 1})
    exporting.write_all(trial.study, "real", tmp_path)
    columns = ("version", "a", "a___v1", "b", "mood", "mood___v1")
    assert [[row[c] for c in columns] for row in read(tmp_path / "participants.csv")] == [
        ["1", "", "5", "1", "", "5.0"],
        ["2", "7", "", "1", "6.0", ""],
    ]
    versions = {row["variable"]: row["versions"] for row in read(tmp_path / "codebook.csv")}
    assert (versions["a"], versions["a___v1"], versions["b"]) == ("2", "1", "1 2")


def test_the_codebook_has_each_arms_wording_even_before_anybody_comes(tmp_path):
    trial = Trial(
        page("gain", ask("risk", text="Lives saved?"), arms=["control"]),
        page("loss", ask("risk", text="Lives lost?"), arms=["treated"]),
        arms=ARMS,
    )
    exporting.write_all(trial.study, "real", tmp_path)
    row = read(tmp_path / "codebook.csv")[-1]
    assert (row["label"], row["note"]) == ("Lives saved?", "In step loss: Lives lost?")
    assert read(tmp_path / "participants.csv") == []


def test_only_the_team_gets_the_files_and_a_withdrawal_deletes_them(trial):
    person, staff = trial.answered({"why": "secret"}), trial.staff()
    trial.answered({"why": "made up"}, mode="simulated")
    assert "Your files are ready" in staff.post(trial.manage("export"), follow=True).text
    url = trial.manage("export_file", "all.zip")
    with ZipFile(io.BytesIO(staff.get(url).getvalue())) as bundle:
        wide = bundle.read("participants.csv")
    assert (b"secret" in wide, b"made up" in wide) == (True, False)
    assert staff.get(url + "?data=simulated").status_code == 404

    owner = Client()
    owner.force_login(make_member(trial.organisation, Role.OWNER))
    stored = list(StoredFile.objects.all())
    assert {owner.get(u).status_code for u in (url, stored[0].get_absolute_url())} == {404}

    withdraw(trial.answered({"why": "came later"}))
    assert staff.get(url).getvalue()
    withdraw(person)
    assert staff.get(url).status_code == 404
    assert not any(file.path.exists() for file in stored)


def test_somebody_who_withdraws_while_files_are_made_is_not_in_them(trial):
    person, _other = trial.answered({"why": "secret"}), trial.answered({"why": "stays"})
    exports.make_export(lambda *_: withdraw(person), trial.study.key, "real")
    wide = exports.offered(trial.study, "real")["participants.csv"].path.read_bytes()
    assert (b"secret" in wide, b"stays" in wide) == (False, True)
    trial.study.delete()
    assert not StoredFile.objects.exists()
