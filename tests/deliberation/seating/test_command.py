import json

import pytest
from typer.testing import CliRunner

from cmas_site.cli import app

CLEAN = "id,side\n007,yes\nb,no\nc,yes\nd,no\n"
MATCHED = ("--groups", "2", "--rounds", "2", "--strategy", "homogeneous", "--by", "side")


@pytest.fixture
def run(tmp_path):
    def run(text, *flags):
        (file := tmp_path / "people.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(app, ["deliberate", "schedule", str(file), *flags])

    return run


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffGuests\r\n\r\nSide;ID\r\n YES;007\r\nNo;b\r\n;\r\nyes ;c\r\nno;d\r\n",
        "```\nid,side\n007,yes.\nb,no\nc,yes\nd,no\n```\n",
        "id,side\n007,yes\nb,no\nid,side\nc,yes\nd,no\nTotal,\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_groups(run, text):
    rounds = json.loads(run(text, *MATCHED, "--json").stdout)["rounds"]
    assert rounds == [[["b", "d"], ["007", "c"]]] * 2


def test_a_person_sees_the_groups_and_is_told_of_mixed_ones(run):
    result = run("id,side\n[b]a,yes\nb,no\nc,no\nd,no\n", *MATCHED)
    assert "[b]a" in result.stdout
    assert "Repeated meetings: 2." in result.stdout
    assert "1 of 2 groups had to be mixed" in result.stderr


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (CLEAN + "b,yes\n", MATCHED, "people.csv: Line 6: The id “b” is also on line 3"),
        (CLEAN + ",yes\n", MATCHED, "Line 6: This person has no id"),
        ("name,side\nAnn,yes\n", MATCHED, "No column is headed “id”"),
        ("id,side\n", MATCHED, "no people"),
        (CLEAN, (*MATCHED, "--by", "age"), "No column is headed “age”. The headings are: id, side"),
        (CLEAN, ("--groups", "5"), "4 people cannot make 5 groups"),
        (CLEAN, ("--groups", "2", "--strategy", "golf"), "Choose from homogeneous"),
        (CLEAN, ("--groups", "2", "--strategy", "heterogeneous"), "--by"),
        (CLEAN, (), "--groups"),
    ],
)
def test_bad_input_ends_with_one_line_that_names_the_cause(run, text, flags, cause):
    result = run(text, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.strip().splitlines()
    assert cause in line
