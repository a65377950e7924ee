from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from comfort.engine.control import Person, comparing, thermal
from comfort.engine.control.advice import advice
from comfort.engine.control.comparing import COMFORT, KWH, run_office
from comfort.engine.control.environment import OfficeFloor
from comfort.engine.control.learner import HeatModel, Learner, costs_to_go
from comfort.engine.control.planner import Planner
from comfort.engine.control.settings import Settings
from comfort.engine.stored_heat import Inertia

seeded = settings(max_examples=20, derandomize=True, deadline=None)


@seeded
@given(st.integers(0, 999), st.sampled_from([0, 0.1, 1, 10]))
def test_the_days_plan_is_the_cheapest_of_all_and_avoids_unsafe_set_points(seed, price):
    grid, costs = np.array([19, 20, 20.5, 23]), np.random.default_rng(seed).random((2, 4, 4))
    costs[0, :, 0] = np.inf
    chosen, extra = Inertia(grid, np.array([30.0, 90.0]), 5, 14).choose(costs, price)
    for zone, area in enumerate((30, 90)):

        def kilowatt_hours(path, area=area):
            held = grid[list(path)]
            lost = (held[0] - 5) * (1 - np.exp(-1.2 * 14 / 40))
            return (lost + np.abs(np.diff(held)).sum()) * 40 / 3 * area / 1000

        totals = {
            path: costs[zone, range(4), path].sum() + price * kilowatt_hours(path)
            for path in product(range(4), repeat=4)
        }
        assert totals[tuple(chosen[zone])] == pytest.approx(min(totals.values()), abs=1e-4)
        assert extra[zone].sum() == pytest.approx(kilowatt_hours(chosen[zone]))


@seeded
@given(st.integers(0, 999))
def test_value_iteration_agrees_with_trying_every_path(seed):
    random = np.random.default_rng(seed)
    felt, moves, end = random.random((3, 1, 3)), random.random((3, 1, 3, 3)), random.random((1, 3))
    expected = [
        min(
            felt[range(3), 0, (a, b, c)].sum() + moves[1, 0, a, b] + moves[2, 0, b, c] + end[0, c]
            for b, c in product(range(3), repeat=2)
        )
        for a in range(3)
    ]
    assert costs_to_go(felt, moves, end)[0, 0] == pytest.approx(expected)


def test_the_learner_finds_the_floors_stored_heat_from_meters():
    random, model = np.random.default_rng(0), HeatModel()
    for outside in random.uniform(0, 30, 20):
        before, wanted = random.uniform(20, 24, (2, 4))
        after, used = thermal.open_hour(before, wanted, outside, np.full(4, 10.0), 80)
        model.see_hour(before, after, outside, used)
    model.refit()
    assert model.coefficients == pytest.approx([40 / 3, 1.92 / 3, 10 / 3, 1.8], rel=0.02)


@pytest.mark.parametrize("kind", [Planner, Learner])
def test_answers_mend_wrong_profiles_and_a_price_saves_energy(kind):
    def outcome(asks, price):
        own_rooms = Settings(people=10, zones=10, days=10, season="winter", misjudging=2.5)
        floor = OfficeFloor(own_rooms, [Person((22, 22, 22), asks_a_week=asks)] * 10)
        return run_office(floor, kind, price, seed=0)

    usual = outcome(15, 1)
    assert usual[COMFORT] > outcome(0, 1)[COMFORT] + 0.1
    assert outcome(15, 30)[KWH] < 0.95 * usual[KWH]


@pytest.mark.parametrize("kind", [Planner, Learner])
def test_priority_wins_a_room_that_is_split(kind):
    def set_point(favoured):
        people = [Person((t, t, t), 8, 18, 0, t == favoured) for t in (20, 25) * 5]
        floor = OfficeFloor(Settings(people=10, zones=1), people)
        seen, _info = floor.reset(seed=0)
        return kind(floor.profiles, 0, np.random.default_rng(0)).set_points(0, seen)[0]

    assert set_point(20) < 22 < 23 < set_point(25)


def test_a_budget_is_met_between_dials_and_never_chosen_by_comfort():
    by_dial = np.array([[0.8, 0, 0, 0, 1.2], [0.6, 0, 0, 0, 0.8], [0.9, 0, 0, 0, 0.7]])
    for budget, expected in ((1, (0.7, 1)), (1.5, (0.8, 1.2)), (0.5, (0.9, 0.7))):
        assert comparing.within(budget, by_dial)[[0, 4]] == pytest.approx(expected)


def test_intervals_are_students():
    runs = np.random.default_rng(0).random((7, 5))
    found = comparing.estimate(runs)["comfort"]
    expected = stats.ttest_1samp(runs[:, 0], 0).confidence_interval()
    assert (found["low"], found["high"]) == pytest.approx(tuple(expected), abs=1e-5)


def test_the_best_score_within_the_budget_wins_whatever_its_name():
    def runs(scores, energy=1.0):
        return np.array([[0, 0, score, 0, energy] for score in scores])

    found = comparing.verdict(
        {
            "fixed": runs([0.3, 0.41, 0.5]),
            "mean": runs([0.5, 0.6, 0.7]),
            "planner": runs([0.6, 0.5, 0.6]),
            "learner": runs([0.9, 0.9, 0.9], energy=1.2),
        },
        budget=1,
    )
    assert found["best"] == "mean"
    assert (found["too_close"], found["over_budget"]) == (["planner"], ["learner"])


def test_with_one_safe_temperature_every_method_is_the_same_and_no_lead_is_claimed():
    one = Settings(people=10, zones=2, days=1, runs=2, lowest=21.3, highest=21.3)
    for hours in (one, replace(one, opens=0, closes=24)):
        report = comparing.compare(hours)
        results = report["budgets"]["same"]["results"]
        assert all(own == results["fixed"] for own in results.values())
        assert sum("could be chance" in line for line in advice(report)) == 3
