"""Whole runs, and their part of a case's page."""

import json

import pytest
from django.template.loader import render_to_string

from foundation.messages import InputError
from lab.engine.tables import as_csv
from lab.teams import page
from lab.teams.engine.model import MODEL
from lab.teams.engine.report import seat_names
from lab.teams.engine.settings import Settings


def run(files=None, seed=3, progress=lambda *_: None, **settings):
    return MODEL.run(Settings(**settings), MODEL.read(files or MODEL.example()), seed, progress)


def shown(outcome):
    detail = json.loads(json.dumps(outcome.detail, allow_nan=False))
    return render_to_string("lab/teams/detail.html", page.context(None, detail))


@pytest.mark.parametrize("task", ["hex", "abstract"])
def test_the_seed_is_the_only_source_of_chance(task):
    one, again, other = (run(seed=n, task=task, side=3, attempts=10).detail for n in (1, 1, 2))
    assert one == again != other


def test_exported_votes_read_back_give_the_same_prediction():
    played = run(task="hex", side=4, attempts=40, rule="borda", samples=3)
    sheet = played.sheets["diverse-votes"]
    read_back = run({"votes.csv": as_csv(sheet.header, sheet.rows())}, task="recorded")
    assert played.figures["diverse_predicted"] is not None
    assert read_back.figures["recorded_success"] == played.figures["diverse_success"]
    assert read_back.courses["recorded"] == played.courses["diverse"]
    assert f">{played.figures['diverse_predicted']:.1%}" in shown(read_back)


def test_the_page_draws_every_stone_of_both_games():
    outcome = run(task="hex", side=3, attempts=10, members=5, kinds=2)
    (best, _), (second, _), *_ = outcome.detail["strengths"]
    seated = [name.split()[0] for name in outcome.detail["teams"][0]["members"]]
    assert seated == [best, second, best, second, best]
    stones = sum(len(game["cells"]) for game in outcome.detail["games"].values())
    assert shown(outcome).count("<circle") == stones


def test_flawless_agents_leave_nothing_to_predict_and_their_names_stay_text():
    outcome = run({"agents.csv": b"agent,accuracy,habit\n<b>,1,0\nc,1,1\n"}, attempts=10, needed=1)
    assert (outcome.figures["diverse_success"], outcome.figures["lead"]) == (1, 0)
    assert outcome.figures["diverse_predicted"] is None
    assert "&lt;b&gt; 1" in shown(outcome)


def test_copies_never_take_another_agents_name():
    assert seat_names(["A", "A 1", "A"]) == ["A 2", "A 1", "A 3"]


@pytest.mark.parametrize("task", ["hex", "abstract", "recorded"])
def test_a_run_can_be_cancelled(task):
    def cancel(done, in_all):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        run(task=task, progress=cancel)


@pytest.mark.parametrize(
    ("file", "settings", "cause"),
    [
        ("agents.csv", {"task": "recorded"}, "add the table “votes”"),
        ("votes.csv", {}, "needs the table “agents”"),
        ("agents.csv", {"attempts": 5000, "decisions": 51}, "1,020,000 votes"),
    ],
)
def test_what_cannot_run_is_refused_beforehand(file, settings, cause):
    with pytest.raises(InputError, match=cause):
        MODEL.seconds(Settings(**settings), MODEL.read({file: MODEL.example()[file]}))
