import json

import pytest
from typer.testing import CliRunner

from cmas_site.cli import app

SMALL = "--set voters=20 --set groups=5 --set rounds=2 --runs 2"


def simulate(arguments):
    return CliRunner().invoke(app, ["deliberate", "simulate", *arguments.split()])


def test_json_has_every_grouping_rule_and_measure():
    results = json.loads(simulate(f"{SMALL} --preset published --seed 3 --json").stdout)["results"]
    once, again = (
        {"homogeneous", "heterogeneous", "random", "large"},
        {"iterative-random", "golfer"},
    )
    assert set(results) == {"initial"} | once | again
    for by_rule in results.values():
        assert set(by_rule) == {"av", "cc", "pav", "mes"}
        for means in by_rule.values():
            assert set(means) >= {"ur", "rr", "uragg", "ejr", "pjr", "satisfaction", "mop"}


def test_a_person_gets_whole_tables_and_a_warning_about_few_runs():
    printed = " ".join(simulate(f"{SMALL} --runs 1 --set Rules=AV,mes").stdout.split())
    assert "Equal Shares" in printed
    assert "so few runs" in printed
    assert "…" not in printed


def test_a_ballot_table_can_be_the_opening_poll(tmp_path):
    file = tmp_path / "poll.csv"
    rows = [f"{n},{'1,1,0,0' if n < 9 else '0,0,1,1'}" for n in range(14)]
    file.write_text("\n".join(["voter,Park,Pool,Bus,Hall", *rows]))
    report = json.loads(simulate(f"--poll {file} --runs 2 --set groupings=random --json").stdout)
    assert report["sides"] == {"majority": 9, "minority": 5}
    assert "poll decides “phi”" in simulate(f"--poll {file} --set phi=0.5").stderr
    file.write_text("\n".join(["voter,Park,Pool,Bus,Hall", *rows[6:11]]))
    assert "poll.csv: This poll has 5 answers" in simulate(f"--poll {file}").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--runs 0", "“runs” must be from 1"),
        ("--preset paper", "Choose from: mallows, published"),
        ("--set colour=red", "no setting “colour”"),
        ("--set phi=nan", "“phi” must be a number"),
        ("--set voters=1.5", "whole number"),
        ("--set minority_last", "true or false"),
        ("--set rules=stv", "av, cc, pav, mes"),
        ("--set candidates=5", "fewer winners"),
        ("--set groups=51", "at most 50 groups"),
        ("--set alpha_min=0.9 --set alpha_max=0.1", "alpha_min"),
    ],
)
def test_bad_settings_end_with_status_2_and_the_cause(arguments, cause):
    result = simulate(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
