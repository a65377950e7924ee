import math
import random
from itertools import chain, combinations, product

import numpy as np
import pytest

from allocations.engine.model import Goal
from allocations.engine.reading import read_problem
from allocations.engine.searches import bundles
from allocations.engine.solving import NoSolution, solve
from tests.allocations.engine.brute_force import rows

PEOPLE, TASKS = range(4), range(7)
OWNERS = np.array(list(product(PEOPLE, repeat=len(TASKS))))


def tight(seed):
    """Some plan fills everybody exactly. Loads are in halves, and a few are nothing."""
    lot = np.random.default_rng(seed)
    loads = lot.permutation(9)[: len(TASKS)]
    capacities = np.bincount(lot.permutation(TASKS) % 4, loads) + lot.integers(2, size=4)
    likings = lot.integers(-9, 10, (4, len(TASKS)))
    data = {
        "kind": "tasks",
        "people": rows("person capacity", [(f"p{p}", str(capacities[p] / 2)) for p in PEOPLE]),
        "tasks": rows("task load", [(f"t{t}", str(loads[t] / 2)) for t in TASKS]),
        "preferences": rows(
            "person task utility",
            [(f"p{p}", f"t{t}", int(likings[p, t])) for p, t in product(PEOPLE, TASKS)],
        ),
        "unable": rows("person task", [("p0", "t0")]),
    }
    fits = np.all([(p == OWNERS) @ loads <= capacities[p] for p in PEOPLE], axis=0)
    return read_problem(data), likings, OWNERS[fits & (OWNERS[:, 0] != 0)]


def chosen(owners):
    return frozenset((f"p{p}", f"t{t}") for t, p in enumerate(owners))


def search_and_brute_force(seed):
    """What the search finds for a wish, and the worth of every plan that grants it."""
    problem, likings, plans = tight(seed)
    lot = random.Random(seed)
    before, ask = OWNERS[lot.randrange(len(OWNERS))], lot.choice(["task", "not-task"])
    person, task = lot.choice(PEOPLE), lot.choice(TASKS)
    plans = plans[(plans[:, task] == person) == (ask == "task")]
    gains = {(f"p{p}", f"t{t}"): int(likings[p, t]) for p, t in product(PEOPLE, TASKS)}
    rules = [*problem.model.rules, problem.wish(ask, f"p{person}", f"t{task}")]
    found = problem.search(Goal(gains, rules, chosen(before), 8, 1), math.inf)
    worth = 8 * likings[plans, TASKS].sum(axis=1) + (plans == before).sum(axis=1)
    return found, dict(zip(map(chosen, plans), worth, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_the_best_plan_for_a_wish_matches_brute_force(seed):
    found, worth = search_and_brute_force(seed)
    assert found.exact == bool(worth)
    assert worth.get(found.chosen) == max(worth.values(), default=None)


@pytest.mark.parametrize("seed", range(20))
def test_bad_prices_cost_time_but_not_the_answer(seed, monkeypatch):
    prices = np.random.default_rng(seed).uniform(-30, 60, len(TASKS))
    monkeypatch.setattr(bundles, "_settled", lambda work, _: bundles.Market(work, prices))
    test_the_best_plan_for_a_wish_matches_brute_force(seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_bundles_within_a_margin_are_those_of_brute_force(seed):
    lot = np.random.default_rng(seed)
    points, prices = lot.integers(-5, 9, (1, 8)), lot.integers(-2, 4, 8)
    loads, able = lot.integers(0, 6, 8).tolist(), np.arange(8)[None] != seed
    market = bundles.Market(bundles.Work(points, able, loads, [9]), prices)
    subsets = chain.from_iterable(combinations(np.flatnonzero(able), n) for n in range(8))
    net = {
        tasks: sum(points[0, t] - prices[t] for t in tasks)
        for tasks in subsets
        if sum(loads[t] for t in tasks) <= 9
    }
    for margin in (0, 3, 100):
        listed = [tuple(sorted(b.tasks)) for b in market.within(0, margin * bundles.FINE)]
        assert sorted(listed) == sorted(b for b in net if net[b] >= max(net.values()) - margin)


@pytest.mark.parametrize("limit", ["MOST_BUNDLES", "MOST_REPRICINGS", "MOST_CELLS", "MOST_POINTS"])
def test_past_a_limit_it_claims_nothing_and_highs_finishes(limit, monkeypatch):
    monkeypatch.setattr(bundles, limit, 0)
    assert not search_and_brute_force(0)[0].exact
    problem, likings, plans = tight(0)
    plan = solve(problem)
    assert (plan.value, plan.proved) == (likings[plans, TASKS].sum(axis=1).max(), True)


def test_tasks_that_would_fit_only_in_pieces_are_refused():
    data = {
        "kind": "tasks",
        "people": rows("person capacity", [("A", 5), ("B", 5)]),
        "tasks": rows("task load", [("x", 3), ("y", 3), ("z", 4)]),
    }
    with pytest.raises(NoSolution):
        solve(read_problem(data))
