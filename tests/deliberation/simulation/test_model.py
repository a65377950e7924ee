from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.stats import chisquare

from deliberation.engine.groupings import repeats
from deliberation.engine.simulation import kernels, one_run, population, running
from deliberation.engine.simulation.advice import advice, suggested_grouping
from deliberation.engine.simulation.meetings import Plan
from deliberation.engine.simulation.real_poll import RealPoll
from deliberation.engine.simulation.running import simulate
from deliberation.engine.simulation.settings import PRESETS, Settings, preset
from foundation.messages import InputError
from tests.deliberation.simulation.polls import table

SMALL = {"voters": 20, "candidates": 10, "seats": 2, "groups": 5, "rounds": 2, "runs": 4}
EVERY_CASE = {"max_av_rr": 1, "max_cc_ur": 1}


def swaps(ordering):
    return sum(a > b for a, b in combinations(ordering, 2))


def test_mallows_orderings_have_the_chances_of_the_definition():
    drawn = population.mallows(20_000, 4, 0.6, np.random.default_rng(0))
    seen, orderings = Counter(map(tuple, drawn.tolist())), list(permutations(range(4)))
    weights = np.array([0.6 ** swaps(ordering) for ordering in orderings])
    expected = 20_000 * weights / weights.sum()
    assert chisquare([seen[ordering] for ordering in orderings], expected).pvalue > 0.001
    assert not any(map(swaps, population.mallows(5, 9, 0.0, np.random.default_rng(0))))


@pytest.mark.parametrize(("name", "least", "most"), [("mallows", 9, 15), ("published", 220, 330)])
def test_each_preset_is_as_far_from_its_reference_as_it_should_be(name, least, most):
    distances = []
    for seed in range(10):
        reference = np.random.default_rng(seed).permutation(50)
        people = population.draw_population(PRESETS[name], np.random.default_rng(seed))
        distances += [swaps(np.argsort(reference)[r].tolist()) for r in people.rankings[:5]]
    assert least < np.mean(distances) < most


def test_a_round_follows_the_papers_update_rule():
    lots = np.random.default_rng(0)
    utilities, sides = lots.random((6, 4)), np.array([0, 0, 1, 0, 1, 0])
    minds = population.draw_minds(Settings(voters=6, groups=2), lots)
    expected = utilities.copy()
    for group in ([4, 0, 2, 5], [3, 1]):
        for speaker, listener in permutations(group, 2):
            reach, alpha, beta = minds[listener]
            weight = alpha if sides[listener] == sides[speaker] else beta
            mine, theirs = expected[listener], expected[speaker]
            moved = (1 - weight) * mine + weight * theirs
            expected[listener] = np.where(abs(mine - theirs) <= reach, moved, mine)
    kernels.talk(utilities, np.array([4, 0, 2, 5, 3, 1]), np.array([0, 4, 6]), sides, minds)
    assert utilities == pytest.approx(expected)
    assert (minds[:, 2] <= minds[:, 1]).all()


def test_dealing_a_plan_afresh_keeps_what_its_grouping_promises():
    settings, lots = preset("published", **SMALL | {"groups": 4}), np.random.default_rng(0)
    minority = np.arange(20) % 4 == 0

    def seated(name, minority=minority):
        rounds = Plan.of(name, settings, minority).rounds(lots)
        return [[g.tolist() for g in np.split(order, starts[1:-1])] for order, starts in rounds]

    assert sorted(minority[g].sum() for g in seated("homogeneous")[0]) == [0, 0, 0, 5]
    fifth = np.arange(20) % 5 == 0
    for group in seated("heterogeneous", fifth)[0]:
        assert fifth[group].tolist() == [False] * 4 + [True]
    # Five people from four earlier groups must hold one pair who have met.
    assert repeats(seated("golfer")) == 4
    assert seated("random") != seated("random")


@pytest.mark.parametrize(
    ("name", "initial", "homogeneous", "random", "iterative", "mes", "pav"),
    [
        ("published", 0.836, 0.878, 0.950, 0.983, 0.915, 0.917),
        ("mallows", 0.795, 0.796, 0.956, 0.988, 0.918, 0.941),
    ],
)
def test_presets_come_near_their_columns(name, initial, homogeneous, random, iterative, mes, pav):
    """Few runs, so a wide tolerance. `python -m benchmarks.simulating` checks the whole table."""
    groupings = ("homogeneous", "random", "iterative-random")
    report = simulate(preset(name, runs=60, groupings=groupings, rules=("av", "pav", "mes")))
    results = report["results"]
    found = [by_rule["av"]["uragg"] for by_rule in results.values()]
    found += [results["initial"][rule]["uragg"] for rule in ("mes", "pav")]
    assert found == pytest.approx([initial, homogeneous, random, iterative, mes, pav], abs=0.025)
    assert results["iterative-random"]["av"]["uragg_first"] == pytest.approx(0.9, abs=0.025)
    assert results["initial"]["av"]["rr"] <= 0.9
    assert {row[rule]["ejr"] for row in results.values() for rule in ("pav", "mes")} == {1}
    assert report["by_round"]["iterative-random"]["5"]["uragg"] == found[3]
    assert suggested_grouping(report) == "iterative-random"


def test_figures_depend_on_the_seed_and_not_on_what_else_is_compared():
    whole = simulate(Settings(**SMALL | EVERY_CASE))
    part = simulate(Settings(**SMALL | EVERY_CASE, groupings=("golfer",), rules=("cc",)))
    assert part["results"]["golfer"]["cc"] == whole["results"]["golfer"]["cc"]
    assert simulate(Settings(**SMALL | EVERY_CASE, seed=1))["results"] != whole["results"]


def test_two_processes_give_the_figures_of_one(monkeypatch):
    monkeypatch.setattr(running, "RUNS_WORTH_A_PROCESS", 1)
    settings = Settings(**SMALL | EVERY_CASE | {"runs": 25}, groupings=("random",), rules=("av",))
    assert simulate(settings, processes=2) == simulate(settings)


def test_closed_minds_change_nothing_and_no_format_is_suggested():
    report = simulate(Settings(**SMALL | EVERY_CASE, confidence_max=0))
    assert len({str(opinions) for opinions in report["opinions"].values()}) == 1
    assert "None of the small-group formats" in advice(report)[0]


def test_margin_is_the_t_interval():
    # 1, 2, 3, 4 have a standard error of 0.6455, and t with 3 degrees of freedom is 3.182.
    assert running._margin(10, 30, 4) == pytest.approx(2.054, abs=0.001)


def test_limits_that_no_case_meets_are_named(monkeypatch):
    monkeypatch.setattr(one_run, "MOST_DRAWS", 20)
    with pytest.raises(InputError, match="max_av_rr"):
        simulate(Settings(**SMALL, max_av_rr=0))


def test_a_real_poll_is_the_start_of_every_run_in_whatever_order_it_came():
    ballots = table("abcde", *["ab"] * 10, *["de"] * 5, "")
    settings = Settings(**SMALL, groupings=("large",))
    report = simulate(settings, RealPoll(ballots))
    start = report["results"]["initial"]
    assert start["av"]["rr"] == pytest.approx(10 / 15)
    assert start["av"]["satisfaction"] == 20 / 16
    assert (start["av"]["mop"], start["cc"]["mop"]) == (0, 1)
    assert report["opinions"]["initial"]["disagreement"] == 1
    assert simulate(settings, RealPoll(ballots[::-1])) == report


def test_a_minority_of_under_five_is_not_singled_out():
    assert RealPoll(table("abc", *["a"] * 9, *["c"] * 5)).minority.sum() == 5
    report = simulate(Settings(**SMALL), RealPoll(table("abc", *["a"] * 9, *["c"] * 4)))
    assert report["sides"] == {"majority": 13, "minority": 0}
    assert "disagreement" not in report["opinions"]["initial"]


@pytest.mark.parametrize(
    ("golfer", "mop", "suggested"),
    [(0.955, 0.3, "random"), (0.955, 0.7, "golfer"), (0.98, 0.3, "golfer"), (0.9, 0.7, "random")],
)
def test_the_simplest_format_is_suggested_unless_another_does_better(golfer, mop, suggested):
    figures = {"initial": (0.8, 0), "random": (0.95, 0.3), "golfer": (golfer, mop), "large": (1, 1)}
    results = {name: {"av": {"uragg": u, "mop": m}} for name, (u, m) in figures.items()}
    margins = {name: {"av": {"uragg": 0.001}} for name in figures}
    assert suggested_grouping({"results": results, "margins": {"results": margins}}) == suggested
