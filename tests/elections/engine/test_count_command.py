import json

import pytest
from typer.testing import CliRunner

from cmas_site.cli import app

TOWN = """META
key;value
num_projects;3
num_votes;5
budget;10.5
vote_type;approval
rule;greedy-threshold
min_project_score_threshold;2
PROJECTS
project_id;cost;name;selected
01;8;[bold]Pool\x1b[2J;1
02;4;Park;0
03;2.5;Bench;0
VOTES
voter_id;vote
1;01
2;01
3;01
4;02,03
5;02
"""


@pytest.fixture
def run(tmp_path):
    def run(*flags, text=TOWN, name="town.pb"):
        (tmp_path / name).write_text(text)
        return CliRunner().invoke(app, ["count", str(tmp_path / name), *flags])

    return run


def test_without_a_rule_the_files_rule_and_threshold_count(run):
    data = json.loads(run("--json").stdout)
    assert (data["rule"], data["voters"], data["candidates"]) == ("greedy", 5, 3)
    assert (data["winners"], data["cost"], data["tie"]) == (["01"], "8", False)
    assert data["official"]["agrees"]


def test_a_rule_that_is_asked_for_counts_without_the_threshold(run):
    data = json.loads(run("--rule", "greedy", "--json").stdout)
    assert (data["winners"], data["cost"]) == (["01", "03"], "10.5")
    assert data["official"] == {"agrees": False, "added": ["03"], "missing": []}


def test_all_ties_lists_every_committee_and_the_seed_picks_among_them(run):
    table = {"text": "voter,Ann,Bob\n1,1,0\n2,0,1\n", "name": "votes.csv"}
    flags = ["--rule", "av", "--seats", "1", "--all-ties", "--json", "--seed"]
    results = [json.loads(run(*flags, str(seed), **table).stdout) for seed in range(8)]
    assert results[0]["committees"] == [["Ann"], ["Bob"]]
    assert {(r["winners"][0], r["tie"]) for r in results} == {("Ann", True), ("Bob", True)}


def test_names_are_printed_as_text(run):
    output = run().stdout
    assert "[bold]Pool" in output
    assert "\x1b" not in output


def test_steps_and_the_second_count_are_shown_on_request(run):
    output = run("--rule", "mes", "--steps", "--check").stdout
    assert "shares" in output
    assert "The second count (plain) agrees." in output


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ([], TOWN.replace("5;02", "5;09"), "Line 20"),
        (["--rule", "av"], TOWN, "Add --seats"),
        (["--completion", "add1"], TOWN, "belong to Equal Shares"),
        (["--seats", "9"], TOWN, "from 1 to 3"),
    ],
)
def test_bad_input_ends_with_status_2_and_one_line(run, flags, text, cause):
    result = run(*flags, text=text)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert "town.pb" in line
    assert cause in line
