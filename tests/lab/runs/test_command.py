import csv
import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from foundation.messages import InputError
from lab.cli import commands
from tests.lab.runs import dice
from tests.lab.runs.dice import DICE, throw


@pytest.fixture
def with_dice(monkeypatch, tmp_path):
    monkeypatch.setattr("lab.cli.running.model_named", lambda _name: DICE)
    monkeypatch.chdir(tmp_path)


def lab(line, *more):
    return CliRunner().invoke(commands, [*line.split(), *map(str, more)])


def answer(line, *more):
    result = lab(line, *more, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_models_are_listed_and_described():
    assert answer("list") == ["population", "schools", "delegation", "teams", "evacuation"]
    assert "evacuation" in lab("list").stdout
    assert answer("show schools")["parameters"]["utility"]["default"] == "sum"
    assert "utility=sum  (sum, product)" in lab("show Schools").stdout
    assert "Choose from population" in lab("show hospitals").stderr


def test_the_written_example_gives_the_built_in_result(tmp_path):
    assert answer("example schools", tmp_path)["files"]
    (tmp_path / "notes.txt").write_bytes(b"\xff")
    line = "run schools --set utility=sum --set composition=frozen --set strategy=none"
    own, built_in = answer(line, "--set", f"data={tmp_path}"), answer(line)
    assert 0 < own["results"]["dissimilarity"] < 1
    assert (own["results"], own["digests"]) == (built_in["results"], built_in["digests"])
    assert own["parameters"]["data"] == str(tmp_path)


def test_results_are_means_and_a_sweep_gives_one_for_each_case(with_dice):
    report = answer("run dice --set bonus=2 --repeats 4 --seed 3")
    mean = sum(map(throw, report["seeds"])) / 4
    assert report["results"]["total"] == mean + 2
    assert report["parameters"] == {"bonus": 2, "doubled": False, "data": None}
    swept = answer("run dice --sweep bonus=0..2 --repeats 4 --seed 3")
    assert swept["results"]["total"] == [mean, mean + 1, mean + 2]


def test_a_lone_table_needs_no_folder(with_dice, tmp_path):
    (tmp_path / "extra.csv").write_text("points\n30\n")
    assert answer("run dice --set data=extra.csv")["results"]["total"] == throw(0) + 30


def test_a_setting_changed_in_vain_is_noted():
    assert "(width) had no effect" in lab("run delegation --set jobs=10 --set width=9").stdout


def test_a_preset_is_only_a_start(with_dice):
    report = answer("run dice --preset bonuses")
    assert (report["parameters"]["bonus"], report["repeats"]) == ([0, 1], 3)
    held = answer("run dice --preset bonuses --set bonus=5 --repeats 1")
    assert held["results"]["total"] == 2 * throw(0) + 5


def test_a_person_gets_intervals_and_only_measures_that_apply(with_dice):
    printed = lab("run dice --preset bonuses").stdout
    assert "+1.00 ± 0.00" in printed
    assert "With doubled=true." in printed
    assert "Never" not in printed


def test_the_folder_holds_tidy_tables(with_dice, tmp_path):
    report = answer("run dice --sweep bonus=0,10 --repeats 3 --out out")
    out = tmp_path / "out"
    assert json.loads((out / "results.json").read_text()) == report
    repeats = rows(out / "repeats.csv")
    assert [row["case"] + row["repeat"] for row in repeats] == ["11", "12", "13", "21", "22", "23"]
    assert all(float(r["total"]) == throw(int(r["seed"])) + int(r["bonus"]) for r in repeats)
    totals = [row for row in rows(out / "summary.csv") if row["measure"] == "total"]
    assert [row["difference"] for row in totals] == ["", "10.0"]
    assert rows(out / "courses.csv")[-1]["mean"] == totals[1]["mean"]
    assert rows(out / "case-2/throws.csv") == [{"who": "'=me", "die": str(throw(0))}]
    assert "not empty" in lab("run dice --out out").stderr


def test_a_run_that_fails_halfway_leaves_no_files(monkeypatch, tmp_path):
    def failing(settings, *rest):
        if settings.bonus:
            raise InputError("No luck.")
        return dice.run(settings, *rest)

    monkeypatch.setattr("lab.cli.running.model_named", lambda _name: replace(DICE, run=failing))
    assert lab("run dice --sweep bonus=0,1 --out", tmp_path).exit_code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--set bonus", "whole number"),
        ("--set data=", "Name a folder"),
        ("--set data=nowhere", "nowhere: No such file"),
        ("--set data=.", "no tables"),
        ("--set bonus=1 --sweep bonus=1,2", "not to both"),
        ("--preset best", "Choose from: bonuses"),
        ("--set bonus=61 --max-minutes 1", "2 minutes, and the limit is 1"),
    ],
)
def test_bad_input_ends_with_status_2_and_the_cause(with_dice, tmp_path, line, cause):
    result = lab(f"run dice --out out {line}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()
