import json

import pytest
from typer.testing import CliRunner

from comfort.cli import commands
from comfort.engine.control import Person
from comfort.engine.control.people_file import read_people

CLEAN = "morning,afternoon,evening,arrives,has_priority\n" + "20,22.5,25,8,yes\n" * 10


def simulate(*arguments):
    return CliRunner().invoke(commands, ["simulate", "--days", "1", "--runs", "2", *arguments])


def test_a_seed_gives_one_report_of_the_people_in_the_file(tmp_path):
    (file := tmp_path / "people.csv").write_text(CLEAN)
    first, again, other = (
        json.loads(simulate("--people", str(file), "--json", "--seed", seed).stdout)
        for seed in "112"
    )
    assert first == again
    assert first["budgets"] != other["budgets"]
    assert first["settings"]["people"] == 10
    assert "did best" in " ".join(simulate().stdout.split())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("22.5", "22.5 °C"),
        "Office\n\nMorning;Afternoon;Evening;Arrives;Has priority\n20;22,5;25;08:00;TRUE\n;;;;\n",
        "Morning (°F),Afternoon (°F),Evening (°F),arrives,has_priority\n68,72.5,77,8,1\n",
    ],
)
def test_people_are_read_as_they_are_saved(text):
    expected = Person((20, 22.5, 25), arrives=8, leaves=16, has_priority=True)
    assert read_people(text.encode(), "people.csv")[0] == expected


def test_a_studys_export_gives_its_included_people_with_their_stays():
    text = (
        "excluded,arrives,stays,morning,afternoon,evening\n1,9,,,,\n0,9,3,20,21,22\n0,20,9,20,21,22"
    )
    people = read_people(text.encode(), "participants.csv")
    assert [(person.arrives, person.leaves) for person in people] == [(9, 12), (20, 24)]


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (CLEAN + "68,72,77,8,no\n", [], "Line 12: “68” (morning) is not between 10 and 35 °C"),
        (CLEAN + "nan,22,22,8,no\n", [], "Line 12: “nan” (morning) is not between"),
        ("morning,afternoon,evening,leaves,stays\n20,20,20,17,8\n", [], "Keep only one"),
        (CLEAN + "20,22,22,8:30,no\n", [], "(arrives) is not a whole number"),
        ("morning,afternoon,evening\n20,20,20\n", [], "at least 10 people"),
        ("morning,evening\n20,20\n", [], "no column “afternoon”"),
        (CLEAN, ["--opens", "1", "--closes", "3"], "Nobody came in"),
        (CLEAN, ["--season", "monsoon"], "spring, summer, not “monsoon”"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, text, flags, cause):
    (file := tmp_path / "people.csv").write_text(text)
    result = simulate("--people", str(file), *flags)
    assert result.exit_code == 2
    assert cause in result.stderr
