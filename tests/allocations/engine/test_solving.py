import math
import random
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest

from allocations.engine import highs, solving
from allocations.engine.kinds import KINDS
from allocations.engine.model import Found
from allocations.engine.problem import Question
from allocations.engine.reading import read_problem
from allocations.engine.searches import routes, subsets, tables
from allocations.engine.solving import NoSolution, OutOfTime, Plan, assess, revise, solve
from foundation.messages import InputError
from tests.allocations.engine.brute_force import CASES, changes, grants, rows

SEEDS = range(4)


def case(kind, seed):
    make, plans = CASES[kind]
    data = make(random.Random(seed))
    return read_problem({"kind": kind, **data}), list(plans(data))


def compare_with_brute_force(kind, seed):
    problem, plans = case(kind, seed)
    if not plans:
        with pytest.raises(NoSolution):
            solve(problem)
        return
    sign = -1 if kind == "routing" else 1
    plan = solve(problem)
    assert (plan.chosen, plan.value) in plans
    assert plan.proved
    assert sign * plan.value == sign * plan.bound == max(sign * value for _plan, value in plans)
    assert sum(problem.shares(plan.chosen).values()) == plan.value
    questions = [q for name in problem.names for q in problem.open_questions(name, plan.chosen)]
    assert not any(grants(plan.chosen, question) for question in questions)
    for question in random.Random(seed).sample(questions, min(2, len(questions))):
        rule = problem.ask(question)
        options = [
            (sign * value, -changes(kind, plan.chosen, other))
            for other, value in plans
            if grants(other, question)
        ]
        if not options:
            with pytest.raises(NoSolution) as refusal:
                revise(problem, plan.chosen, [rule], "quality")
            assert rule in refusal.value.clash
            continue
        for aim, order in (("quality", tuple), ("changes", lambda option: option[::-1])):
            revision = revise(problem, plan.chosen, [rule], aim)
            assert (revision.plan.chosen, revision.plan.value) in plans
            assert grants(revision.plan.chosen, question)
            assert (sign * revision.plan.value, -revision.changes) == max(options, key=order)
            assert revision.first_proved
            assert revision.second_proved
            assert sign * revision.plan.bound >= max(options)[0]


@pytest.mark.parametrize(("kind", "seed"), list(product(KINDS, SEEDS)))
def test_plans_and_revisions_match_brute_force(kind, seed):
    compare_with_brute_force(kind, seed)


@pytest.mark.parametrize(("kind", "seed"), list(product(["seating", "routing"], [0, 1])))
def test_highs_alone_matches_brute_force(kind, seed, monkeypatch):
    monkeypatch.setattr(KINDS[kind], "search", lambda *_: Found(None, exact=False))
    compare_with_brute_force(kind, seed)


@pytest.fixture
def as_if_large(monkeypatch):
    monkeypatch.setattr(tables, "MOST_EXACT", 0)
    monkeypatch.setattr(tables, "PATIENCE", 10)
    monkeypatch.setattr(routes, "MOST_EXACT", 0)
    monkeypatch.setattr(routes, "ROUNDS_PER_STOP", 30)
    monkeypatch.setattr(routes, "MOST_REMOVED", 3)
    monkeypatch.setattr(solving, "MOST_LINKS", 0)


@pytest.mark.parametrize(("kind", "seed"), [("seating", 0), ("seating", 1), ("routing", 0)])
def test_searches_for_large_problems_find_the_best_of_a_small_one(kind, seed, as_if_large):
    problem, plans = case(kind, seed)
    sign = 1 if problem.maximise else -1
    plan = solve(problem)
    assert (plan.chosen, plan.value) in plans
    assert sign * plan.bound >= sign * plan.value == max(sign * value for _plan, value in plans)
    assert plan.proved == (plan.value == plan.bound)


def test_the_seating_bound_sees_that_five_friends_cannot_fill_tables_of_four(as_if_large):
    friends = [(*pair, 1) for pair in permutations("ABCDE", 2)]
    problem = read_problem(
        {
            "kind": "seating",
            "guests": list("ABCDE"),
            "tables": rows("table seats", [("t", 4), ("u", 4)]),
            "friendships": rows("guest friend level", friends),
        }
    )
    plan = solve(problem)
    assert (plan.value, plan.proved) == (12, False)
    assert 12 < plan.bound <= 15
    assert plan.gap == (plan.bound - 12) / plan.bound


def test_groups_that_only_swapped_tables_have_not_moved():
    before = np.eye(3, dtype=int)[[0, 0, 1, 1, 2]]
    party = tables.Party(np.array([2, 2, 2]), None, before, together=[], apart=[], fixed=[])
    assert tables._relabelled(party, np.array([1, 1, 2, 2, 0])) == [0, 0, 1, 1, 2]


def test_a_split_of_more_things_than_are_laid_side_by_side():
    scores = np.random.default_rng(0).integers(-50, 50, (3, 2**9))
    scores[scores < -20] = subsets.NEVER
    owners = np.array(list(product(range(3), repeat=9)))
    best = sum(scores[group][(owners == group) @ 2 ** np.arange(9)] for group in range(3)).max()
    split = subsets.best_split(list(scores))
    assert sum(split) == split[0] | split[1] | split[2] == 2**9 - 1
    assert sum(scores[group][subset] for group, subset in enumerate(split)) == best


def test_a_clash_holds_only_the_rules_that_matter():
    data = KINDS["seating"].example | {"together": rows("guest other", ["AB", "BC", "DE"])}
    data |= {"guests": list("ABCDEF"), "friendships": [], "fixed": []}
    data |= {"apart": rows("guest other", ["AC"])}
    with pytest.raises(NoSolution) as refusal:
        solve(read_problem(data))
    assert refusal.value.irreducible
    assert {rule.key for rule in refusal.value.clash} == {
        ("seated",),
        ("with", "A", "B"),
        ("with", "B", "C"),
        ("apart", "A", "C"),
    }
    assert "A must sit apart from C." in str(refusal.value)


def test_too_few_seats_blames_every_table():
    data = KINDS["seating"].example | {"tables": rows("table seats", [("Rose", 3), ("Lily", 2)])}
    with pytest.raises(NoSolution) as refusal:
        solve(read_problem(data | {"together": [], "apart": []}))
    assert [str(rule.wording) for rule in refusal.value.clash] == [
        "Every guest needs a seat (guests: 6).",
        "Rose seats 3 at most.",
        "Lily seats 2 at most.",
    ]


def test_no_time_is_not_taken_for_no_solution():
    with pytest.raises(OutOfTime):
        solve(read_problem(KINDS["tasks"].example), limit=0)


def test_a_plan_that_only_fits_in_floats_is_passed_over(monkeypatch):
    items = [("A", "x", "0.6", 5), ("A", "y", "0.400001", 4)]
    problem = read_problem(
        {"kind": "knapsack", "capacity": 1, "items": rows("agent item size utility", items)}
    )
    overfull = [highs.Outcome(frozenset({("A", "x"), ("A", "y")}), 9)]
    real = highs.Program.maximise
    monkeypatch.setattr(
        highs.Program, "maximise", lambda *given: overfull.pop() if overfull else real(*given)
    )
    assert solve(problem) == Plan(frozenset({("A", "x")}), 5, 5, proved=True)


@pytest.mark.parametrize(("scale", "seed"), [(10**6, 18), (10**6, 37), (10**8, 17)])
def test_sizes_that_differ_in_their_last_of_many_digits(scale, seed, monkeypatch):
    def make(lot):
        def number():
            return lot.randint(1, 4) * scale + lot.randint(0, 3)

        items = [(lot.choice("ABC"), f"i{i}", number(), number()) for i in range(8)]
        capacity = 8 * scale + lot.randint(0, 8)
        return {"capacity": capacity, "items": rows("agent item size utility", items)}

    monkeypatch.setitem(CASES, "knapsack", (make, CASES["knapsack"][1]))
    compare_with_brute_force("knapsack", seed)


def test_numbers_too_large_to_weigh_are_solved_in_two_stages(monkeypatch):
    monkeypatch.setattr(solving, "LARGEST_WEIGHED", 0)
    compare_with_brute_force("knapsack", 1)
    compare_with_brute_force("tasks", 0)


def test_a_revision_cut_short_claims_nothing(monkeypatch):
    monkeypatch.setattr(solving, "LARGEST_WEIGHED", 0)
    problem = read_problem(KINDS["knapsack"].example)
    before = solve(problem).chosen
    outcomes = iter([highs.Outcome(frozenset({("Ben", "Stove")}), 18)])
    nothing = highs.Outcome(None, math.inf)
    monkeypatch.setattr(highs.Program, "maximise", lambda *_: next(outcomes, nothing))
    rule = problem.ask(Question("item", {"agent": "Ben", "item": "Stove"}))
    revision = revise(problem, before, [rule], "quality")
    assert (revision.plan.value, revision.plan.bound) == (9, 18)
    assert not any([revision.plan.proved, revision.first_proved, revision.second_proved])


def test_a_plan_from_elsewhere_is_checked():
    problem = read_problem(KINDS["routing"].example)
    plan = solve(problem)
    assert Plan.from_json(plan.to_json()) == assess(problem, plan.chosen, plan.bound) == plan
    loop = {("Ben", "Farm", "Mill"), ("Ben", "Mill", "Farm")}
    with pytest.raises(InputError, match="Someone must visit Mill"):
        assess(problem, frozenset(d for d in plan.chosen if d[0] == "Ada") | loop, Fraction(0))
