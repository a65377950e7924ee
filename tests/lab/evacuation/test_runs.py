import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from django.template.loader import render_to_string

from lab.evacuation.engine import scores
from lab.evacuation.engine.explaining import agreement, rules_needed
from lab.evacuation.engine.model import MODEL
from lab.evacuation.engine.senses import AHEAD, LEFT, SITUATIONS, WAIT
from lab.evacuation.engine.settings import Settings
from lab.evacuation.page import context
from tests.lab.evacuation.rooms import CORRIDOR, room_of

SMALL = Settings(against="no_collision", people=10, drills=60, tests=5)


def run(settings, room=None, seed=1, progress=lambda done, total: None):
    return MODEL.run(settings, room or MODEL.read(MODEL.example()), seed, progress)


@cache
def outcome():
    return run(SMALL)


def page(found):
    shown = context(None, json.loads(json.dumps(found.detail)))
    return shown, render_to_string("lab/evacuation/detail.html", shown)


def test_one_person_learns_the_shortest_way():
    room = room_of(*CORRIDOR, "start,0,0.5,0.5,0.5")
    figures = run(Settings(people=1, drills=300, tests=5, exploration=0.5), room).figures
    assert (figures["steps"], figures["collisions"], figures["out"]) == (7, 0, 1)
    assert (figures["fidelity"], figures["tree_steps"]) == (1, 7)


def test_practice_helps_and_a_penalty_deters():
    steps = outcome().courses["steps"]
    assert list(steps.positions) == list(range(3, 61, 3))
    assert steps.lines["mix"][-1] < steps.lines["mix"][0]
    careful, careless = (crowd["figures"] for crowd in outcome().detail["crowds"])
    assert careful["collisions"] < careless["collisions"]


def test_the_seed_is_the_only_chance_and_the_other_crowd_changes_nothing():
    assert run(SMALL).detail == outcome().detail
    assert run(SMALL, seed=2).figures != outcome().figures
    first, second = run(replace(SMALL, against=SMALL.mix)).detail["crowds"]
    assert first == outcome().detail["crowds"][0]
    assert first["policy"] != second["policy"]


def test_every_measure_plot_and_sheet_is_given():
    found = outcome()
    assert found.figures.keys() == MODEL.measures.keys()
    assert found.courses.keys() == MODEL.plots.keys()
    for sheet in found.sheets.values():
        assert {len(row) for row in sheet.rows()} == {len(sheet.header)}


def test_fidelity_is_recounted_from_the_sheet_and_the_stored_tree():
    sheet, moments = outcome().sheets["q-values"], Counter()
    for row in (dict(zip(sheet.header, row, strict=True)) for row in sheet.rows()):
        node = outcome().detail["crowds"][0]["tree"]
        while "action" not in node:
            node = node["yes" if row[node["predicate"]] in node["values"] else "no"]
        if row["crowd"] == "mix":
            actions = sheet.header[-7:]
            assert row[row["choice"]] == max(row[action] for action in actions)
            moments[actions[node["action"]] == row["choice"]] += row["test_moments"]
    assert outcome().figures["fidelity"] == moments[True] / moments.total()
    assert outcome().figures["steps"] == moments.total() / (SMALL.people * SMALL.tests)


def test_rules_needed_for_policies_of_known_size():
    def needed(policy):
        return rules_needed({seen: (policy(*seen[1:3]), 5) for seen in SITUATIONS})

    assert needed(lambda ahead, left: AHEAD) == 1
    assert needed(lambda ahead, left: WAIT if ahead == "blocked" else AHEAD) == 2
    assert (
        needed(lambda a, left: AHEAD if a != "blocked" else LEFT if left == "clear" else WAIT) == 3
    )
    assert agreement([0, 1, 2], [0, 1, 1], Counter({0: 3, 2: 1})) == 0.75


def test_progress_reaches_its_end_and_is_heard_within_a_long_drill():
    heard = []
    idle = Settings(people=100, drills=1, tests=5, exploration=1)

    def cancel(done, total):
        heard.append((done, total))
        raise InterruptedError

    with pytest.raises(InterruptedError):
        run(idle, room_of("room,0,0,20,5", "exit,20,0,0,0.5"), progress=cancel)
    assert heard == [(0, 32)]
    run(replace(idle, people=1), room_of(*CORRIDOR), progress=lambda *step: heard.append(step))
    assert heard[-1] == (32, 32)


def test_the_page_has_both_rooms_trees_and_a_table_without_scripts():
    shown, html = page(outcome())
    assert html.count("<polyline") == 2 * SMALL.people
    assert html.count('class="rules"') == 2
    assert "a collision costs 2," in html
    assert "a collision costs 0," in html
    assert shown["timeline"][0] == ["0", "10", "0", "10", "0"]
    assert not re.search(r"style=|<script>", html)
    # The page compares the trees rule by rule, and the engine view by view.
    assert shown["different"] == f"{outcome().figures['difference']:.0%}"


def test_a_film_counts_people_out_and_collisions_in_place():
    for crowd in outcome().detail["crowds"]:
        film = crowd["film"]
        for step, people in enumerate(film["collided"]):
            assert all(film["tracks"][one][step] == film["tracks"][one][step - 1] for one in people)
            walking = [track[step] for track in film["tracks"] if step < len(track)]
            exits = outcome().detail["room"]["exits"]
            assert film["inside"][step] == sum(place not in exits for place in walking)


def test_the_page_of_a_crowd_that_learned_nothing(monkeypatch):
    monkeypatch.setattr(scores, "MOST_STEPS_FILMED", 3)
    _shown, html = page(run(Settings(mix="equal", people=1, drills=1, tests=5)))
    assert "The drill goes on after step 3" in html
    assert "Equal weights, learned again" in html
