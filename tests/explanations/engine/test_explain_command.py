import json

import pytest
from typer.testing import CliRunner

from cmas_site.cli import app
from tests.elections.engine.test_count_command import TOWN


@pytest.fixture
def run(tmp_path):
    (tmp_path / "town.pb").write_text(TOWN)
    return lambda *flags: CliRunner().invoke(app, ["explain", str(tmp_path / "town.pb"), *flags])


def test_each_loser_has_its_reason_and_figures(run):
    keys = ("id", "reason", "extra_voters", "winning_cost")
    # The park draws level with the pool at 3 votes and is cheaper; 2.5 is left after the pool.
    assert [[item[key] for key in keys] for item in json.loads(run("--json").stdout)] == [
        ["02", "no-room", 1, "2"],
        ["03", "below-threshold", 1, None],
    ]


def test_one_loser_can_be_asked_for(run):
    output = run("--why-not", "03").stdout
    assert "“Bench” did not win." in output
    assert "Park" not in output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--why-not", "01"], "is a winner"),
        (["--why-not", "9"], "no option with the id “9”"),
        (["--rule", "mes", "--time-limit", "0"], "did not finish"),
    ],
)
def test_a_question_without_an_answer_ends_with_status_2(run, flags, cause):
    result = run(*flags, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
