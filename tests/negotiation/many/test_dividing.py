import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from negotiation.engine.choosing import choose, most_would_lose
from negotiation.engine.dividing import programs, searching
from negotiation.engine.dividing.shares import coarse_percent, is_envy_free_up_to_one
from negotiation.engine.dividing.solving import divide


def got(values, owners):
    return [
        sum(value for value, owner in zip(row, owners, strict=True) if owner == heir)
        for heir, row in enumerate(values)
    ]


def merit(values, totals):
    shares = [Fraction(t, sum(row)) for t, row in zip(totals, values, strict=True) if t]
    return len(shares), math.prod(shares)


def every_result(values):
    divisions = product(range(len(values)), repeat=len(values[0]))
    return {tuple(got(values, owners)) for owners in divisions}


def is_dominated(totals, results):
    return any(r != tuple(totals) and min(np.subtract(r, totals)) >= 0 for r in results)


@st.composite
def estates(draw):
    heirs = draw(st.integers(1, 4))
    goods = draw(st.integers(1, 6 if heirs < 4 else 4))
    value = draw(st.sampled_from([st.integers(0, 1), st.integers(0, 1000), st.integers(998, 1000)]))
    row = st.lists(value, min_size=goods, max_size=goods).filter(any)
    rows = draw(st.lists(row, min_size=heirs, max_size=heirs))
    return draw(st.sampled_from([rows, rows, [rows[0]] * heirs]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(estates(), st.integers(0, 9))
def test_small_divisions_match_brute_force_and_keep_both_guarantees(values, seed):
    division, results = divide(values, seed), every_result(values)
    totals = got(values, division.owners)
    assert (division.exact, division.gap) == (True, 0)
    assert merit(values, totals) == max(merit(values, result) for result in results)
    assert division.envy_free_up_to_one
    assert division.pareto_optimal
    assert not is_dominated(totals, results)


@pytest.mark.parametrize("seed", range(6))
def test_a_search_cut_short_is_still_fair_and_its_bounds_hold(seed):
    table = np.random.default_rng(seed).integers(1, 60, (3, 7))
    table[:, 0] *= 1 + seed * 3
    values = table.tolist()
    results = every_result(values)
    best = max(map(math.prod, results))
    division = divide(values, effort=0)
    totals = got(values, division.owners)
    assert not division.exact
    assert division.envy_free_up_to_one
    assert (best / math.prod(totals)) ** (1 / 3) <= 1 + division.gap
    assert not (division.pareto_optimal and is_dominated(totals, results))
    _, ceiling = programs.tighten(table, np.array(division.owners), 1000)
    assert math.log(best) <= ceiling < math.log(best) + 0.02


def test_the_solver_stops_by_nodes_and_so_repeats_itself(monkeypatch):
    table = np.random.default_rng(0).integers(1, 1000, (5, 14))
    start, solve, nodes = searching.climb(table, np.arange(14) % 5), programs.milp, []

    def counted(*args, **kwargs):
        result = solve(*args, **kwargs)
        nodes.append(result.mip_node_count)
        return result

    monkeypatch.setattr(programs, "milp", counted)
    first, second = (programs.tighten(table, start, 1) for _ in range(2))
    assert (first[0].tolist(), first[1]) == (second[0].tolist(), second[1])
    assert nodes == [1, 1]


def test_a_house_that_everybody_wants_does_not_loosen_the_ceiling():
    values = np.array([[1000, 10, 10]] * 3)
    ceiling = searching.ceiling(values, searching.market_rates(values))
    assert ceiling == pytest.approx(math.log(1000 * 10 * 10), abs=1e-3)


def test_the_checks_can_fail():
    values = np.array([[9, 1], [1, 9]])
    better, proved = programs.pareto_improvement(values, np.array([1, 0]), 60)
    assert (better.tolist(), proved) == ([0, 1], False)
    assert programs.pareto_improvement(values, better, 60) == (None, True)
    assert not is_envy_free_up_to_one(values.tolist(), [0, 0])


def test_ties_go_by_lot_and_unwanted_goods_to_nobody():
    assert {divide([[5, 0]] * 3, seed).owners for seed in range(20)} == {
        (heir, None) for heir in range(3)
    }


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([[0, 0], [1, 1]], "Every number is 0"),
        ([[1], [1, 1]], "every item"),
        ([[-1, 2]], "below 0"),
        ([[1.5, 2]], "whole numbers"),
        ([[1]] * 31, "At most 30"),
    ],
)
def test_bad_values_are_refused_by_cause(values, cause):
    with pytest.raises(InputError, match=cause):
        divide(values)


def test_a_gap_is_only_ever_rounded_up():
    assert [coarse_percent(gap) for gap in (1e-9, 0.0011, 0.034, 0.6)] == [0.1, 0.2, 5, 100]


@pytest.mark.parametrize(("rule", "option"), [("greatest_sum", 0), ("nash", 1), ("leximin", 2)])
def test_each_rule_of_choice_has_its_own_winner_whatever_the_scale(rule, option):
    # Out of 100: sums 200, 190, 150, 100; products 0, 192,000, 125,000, 0; least 0, 30, 50, 0.
    scores = [[100, 80, 50, 0], [10, 8, 5, 0], [0, 300, 500, 1000]]
    choice = choose(scores, rule)
    assert (choice.option, choice.tied) == (option, False)


def test_a_tied_choice_is_drawn_by_lot():
    drawn = [choose([[1, 10, 0], [10, 1, 0]], seed=seed) for seed in range(10)]
    assert {(choice.option, choice.tied) for choice in drawn} == {(0, True), (1, True)}


def test_nothing_is_said_of_fewer_than_ten_others():
    assert most_would_lose([[9, 1]] * 9, 0, 1) is None
    assert most_would_lose([[9, 1]] * 6 + [[1, 9]] * 4, 0, 1) is True
    assert most_would_lose([[9, 1]] * 5 + [[1, 1]] * 5, 0, 1) is False
