"""The model against brute force, its formulas written out plainly, and arithmetic by hand."""

import json
from dataclasses import replace
from itertools import product
from math import exp, prod
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from lab.delegation.engine.generating import generate
from lab.delegation.engine.model import MODEL
from lab.delegation.engine.network import connect
from lab.delegation.engine.settings import Settings
from lab.delegation.engine.trust import Opinions
from lab.engine.tables import as_csv

EXAMPLE = MODEL.read(MODEL.example())
FORKED = connect(
    {"boss": 0, "a": 0.1, "b": 0.2, "x": 0.5, "y": 0.25},
    {"boss": [["a"], ["a", "b"]], "a": [["x"], ["y"]], "b": [["y"]]},
)


def run(network, seed=1, /, **values):
    return MODEL.run(Settings(**{"shifts": 0} | values), network, seed, lambda done, total: None)


@pytest.mark.parametrize("seed", range(8))
def test_the_best_possible_is_the_best_of_all_fixed_choices(seed):
    chance = Random(seed)
    network = generate(Settings(levels=3, width=3, choices=2, teamwork=0.5), chance)
    failure = [chance.random() for _name in network.names]

    def finishes(agent, picks):
        return (1 - failure[agent]) * prod(finishes(partner, picks) for partner in picks[agent])

    every = product(*(teams or [()] for teams in network.choices))
    assert network.best_chances(failure)[0] == pytest.approx(max(finishes(0, p) for p in every))


def test_choosing_at_random_succeeds_as_often_as_arithmetic_says():
    a, b = 0.9 * (0.5 + 0.75) / 2, 0.8 * 0.75
    figures = run(FORKED, exploration=1.0, jobs=8000).figures
    assert figures["success"] == pytest.approx((a + a * b) / 2, abs=0.02)
    assert figures["best_possible"] == pytest.approx(0.9 * 0.75)
    # Two decisions a job, each wrong half of the time.
    lost = 0.675 * (1 - b) + (0.75 - 0.5)
    assert figures["regret"] == pytest.approx(lost / 4, abs=0.005)


NOTES = st.lists(
    st.tuples(st.integers(1, 2), st.integers(0, 4), st.integers(0, 30)), min_size=1, max_size=20
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(NOTES, st.floats(0, 1), st.floats(0, 1))
def test_trust_is_that_worked_out_from_every_impression(notes, discount, weight):
    values = Settings(discount=discount, competence_weight=weight, memory=20, first_trust=0.7)
    opinions, partner = Opinions(FORKED, values), FORKED.names.index("y")
    job, impressions = 0, []
    for agent, position, wait in notes:
        job += wait
        opinions.note(agent, partner, position, job)
        value = 1 if position == 0 else discount - discount / position
        impressions.append((agent, job, value, position == 0))

    def recent(some):
        return fmean([i[2] for i in some], [2 ** ((i[1] - job) / 20) for i in some])

    for agent in 1, 2:
        own = [i for i in impressions if i[0] == agent]
        others = [i for i in impressions if i[0] != agent]
        competence = fmean(recent(some) for some in (own, others, impressions) if some)
        rate = fmean(i[3] for i in own) * (1 - 1 / (1 + exp(len(own)))) if own else 0.7
        expected = weight * competence + (1 - weight) * rate
        assert opinions.held_by[agent][partner].trust == pytest.approx(expected)


def test_blame_softens_with_distance_from_the_cause():
    line = connect(
        {"boss": 0, "a": 0, "b": 0, "c": 1}, {"boss": [["a"]], "a": [["b"]], "b": [["c"]]}
    )
    outcome = run(line, discount=0.6, jobs=10, competence_weight=1.0)
    scores = {"c": 0, "b": 0.3, "a": 0.4}
    assert {s["agent"]: s["score"] for s in outcome.detail["failure"]} == pytest.approx(scores)
    assert {row[3]: row[7] for row in outcome.sheets["links"].rows()} == pytest.approx(scores)
    assert outcome.figures == pytest.approx(
        {"success": 0, "task_success": 0, "regret": None, "best_possible": 0, "passed_on": 2 / 3}
    )


def test_a_team_fails_with_one_member_and_the_nearest_cause_counts():
    network = connect(
        {"boss": 0, "a": 0, "far": 0, "good": 0, "near": 1, "end": 1},
        {"boss": [["a"]], "a": [["far", "good", "near"]], "far": [["end"]]},
    )
    outcome = run(network, jobs=10)
    assert [step["agent"] for step in outcome.detail["failure"]] == ["near", "a"]
    assert outcome.figures["task_success"] == pytest.approx(1 / 5)


def test_agents_find_the_good_partner_again_after_a_shift():
    network = connect({"boss": 0, "a": 0, "b": 1}, {"boss": [["a"], ["b"]]})
    outcome = run(network, shifts=1, jobs=1000)
    chains = [
        [link["partner"] for link in period["links"] if link["in_chain"]]
        for period in outcome.detail["periods"]
    ]
    assert chains == [["a"], ["b"]]
    assert outcome.figures["regret"] == pytest.approx(1 - outcome.figures["success"])
    success = outcome.courses["success"].lines["success"]
    assert success[20] < 0.3
    assert fmean(success[:20]) == pytest.approx(0.95, abs=0.03)


def test_the_discount_acts_only_through_competence():
    def regrets(**values):
        return {run(EXAMPLE, discount=d, jobs=200, **values).figures["regret"] for d in (0.0, 1.0)}

    assert len(regrets(competence_weight=0.0)) == 1
    assert len(regrets()) == 2


def test_the_default_network_has_the_papers_size_and_its_skills_shift_to_the_right():
    assert [len(level) for level in EXAMPLE.levels] == [1] + [7] * 6
    assert EXAMPLE.failure_after(0)[:8] == [0, 0, 0, 0.5, 0.5, 0.5, 0.8, 0.8]
    assert EXAMPLE.failure_after(1)[:8] == [0, 0.8, 0.8, 0, 0, 0.5, 0.5, 0.5]
    periods = run(EXAMPLE, shifts=3).detail["periods"]
    assert [period["last"] for period in periods] == [400, 800, 1200, 1600]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(1, 8), st.integers(2, 10), st.integers(1, 10), st.floats(0, 1), st.integers())
def test_any_generated_network_runs_and_can_be_read_back(levels, width, choices, teamwork, seed):
    shape = {"levels": levels, "width": width, "choices": min(choices, width), "teamwork": teamwork}
    outcome = run(EXAMPLE, seed, network="generated", jobs=10, shifts=9, **shape)
    assert outcome.detail["agents"] == 1 + levels * width
    assert json.loads(json.dumps(outcome.detail)) == outcome.detail
    assert outcome.figures.keys() == MODEL.measures.keys()
    files = {f"{name}.csv": as_csv(s.header, s.rows()) for name, s in outcome.sheets.items()}
    assert MODEL.read(files) == generate(Settings(**shape), Random(seed))


def test_the_seed_is_the_only_chance():
    first, again, other = (run(EXAMPLE, s, network="generated", jobs=50).detail for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"width": 2}, "more choices than"),
        ({"masters": 0.8}, "add up to more than 1"),
    ],
)
def test_settings_that_do_not_fit_are_refused_before_the_run(values, cause):
    with pytest.raises(InputError, match=cause):
        MODEL.seconds(replace(Settings(network="generated"), **values), EXAMPLE)
