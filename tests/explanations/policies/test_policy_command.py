import json

import networkx as nx
import pytest
from typer.testing import CliRunner

from driving.engine.episodes import simulate
from driving.engine.levels import Levels
from explanations.policies.cli import commands

STEPS = ["0,17.5,open,heat,-1", "1,19.25,shut,heat,-1", "2,21.5,shut,rest,2", "3,22,shut,,"]
TABLE = "episode,step,warmth,window,action,reward\n" + "".join(
    f"{episode},{step}\n" for episode in range(10) for step in STEPS
)
DISCRETISER = """
[predicates.room]
column = "warmth"
cuts = [20]
values = {cold = "the room is cold", warm = "the room is warm"}

[predicates.window]

[actions]
heat = "heat the room"
rest = "rest"
"""


@pytest.fixture
def explain(tmp_path):
    def run(*flags, table=TABLE, discretiser=DISCRETISER):
        (tmp_path / "steps.csv").write_text(table)
        (tmp_path / "room.toml").write_text(discretiser)
        files = [str(tmp_path / "steps.csv"), "--discretiser", str(tmp_path / "room.toml")]
        return CliRunner().invoke(commands, ["explain", *files, *flags])

    return run


def test_a_file_is_explained(explain, tmp_path):
    flags = "--when", "heat", "--where", "window=shut", "--graph", str(tmp_path / "g.graphml")
    report = json.loads(explain("--json", *flags).stdout)
    assert (report["episodes"], report["steps"], report["mean_reward"]) == (10, 30, 0)
    assert report["when"]["text"] == "I usually heat the room when the room is cold."
    assert report["what"]["actions"] == {"heat": 10, "rest": 10}
    assert report["agents"]["tree"] == {"agreement": 1, "unseen": 0}
    edges = nx.read_graphml(tmp_path / "g.graphml").edges(data="count")
    assert [count for *_ends, count in edges] == [10, 10, 10]
    assert "If the room is warm, I rest." in explain().stdout
    why = explain("--why-not", "rest", "--where", "room=cold", "--where", "window=open").stdout
    assert "Here I would rather heat the room than rest, because" in why


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same(explain):
    heading, *rows = TABLE.replace(",", ";").replace(".", ",").splitlines()
    rows[4:] = [row.upper() for row in reversed(rows[4:])]
    rows[1] = rows[1].replace("0", "０", 1)
    saved = "\n".join(["Heating log", "", heading.title(), *rows])
    assert explain("--json", table=saved).stdout == explain("--json").stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("17.5", "nan", "steps.csv: Line 2: “nan” under “warmth” is not a number"),
        ("17.5", '"1,250"', "could mark thousands or decimals"),
        ("0,1,19.25", "0,0,19.25", "Line 3: This episode has this step already, on line 2"),
        ("open,heat", "open,", "Line 2: The action is missing"),
        ("step,warmth", "step,heat", "No column is headed “warmth”"),
        ("[20]", "[20, 10]", "room.toml: “room” needs cuts that rise"),
        ("cuts", "cut", "predicates.room.cut"),
        ("[actions]", "[actions", "cannot be read as TOML"),
        ("window]", "window]\nvalues = {open = 'open'}", "Line 3: “shut” is not one of these"),
    ],
)
def test_bad_files_are_refused_with_the_cause(explain, old, new, cause):
    result = explain(table=TABLE.replace(old, new, 1), discretiser=DISCRETISER.replace(old, new, 1))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--when", "fly"], "“fly” is not one of these: heat the room, rest"),
        (["--where", "room"], "NAME=VALUE"),
        (["--why-not", "rest", "--where", "room=cold"], "Add: window"),
    ],
)
def test_bad_questions_are_refused(explain, flags, cause):
    result = explain(*flags)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_cars_graph_counts_each_choice_of_the_real_crossings():
    flags = ["car", "--levels=2,0,-1", "--episodes=10", "--trials=2", "--seed=7", "--json"]
    report = json.loads(CliRunner().invoke(commands, [*flags, "--discretiser=car"]).stdout)
    crossings = [simulate(Levels(2, 0, -1), seed) for seed in range(7, 17)]
    assert report["steps"] == sum(len(crossing.actions[::4]) for crossing in crossings)
    assert list(report["predicates"]) == ["speed", "zebra", "lane", "heading"]
    assert CliRunner().invoke(commands, ["car", "--levels=3,0,0"]).exit_code == 2
