"""Allocations: the solves behind one why-not answer, and large problems under a time limit."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from benchmarks.measuring import Inputs, Row, timed

if TYPE_CHECKING:
    from allocations.engine.problem import Problem

type Json = dict[str, Any]

SEEDS = 5
LIMIT = 20


def knapsack(lot: random.Random, items: int = 200) -> Json:
    rows: list[Json] = [
        {"agent": f"P{i % 20}", "item": f"I{i}", "size": size, "utility": lot.randint(1, 100)}
        for i, size in enumerate(lot.choices(range(1, 101), k=items))
    ]
    return {"kind": "knapsack", "capacity": items * 20, "items": rows}


def seating(lot: random.Random, seats: int = 4) -> Json:
    guests = [f"G{i}" for i in range(16)]
    return {
        "kind": "seating",
        "guests": guests,
        "tables": [{"table": f"T{i}", "seats": seats} for i in range(4)],
        "friendships": [
            {"guest": a, "friend": b, "level": lot.randint(0, 10)}
            for a, b in permutations(guests, 2)
        ],
    }


def wedding(lot: random.Random, guests: int = 120) -> Json:
    """Circles of 12. Each guest names four people from theirs, and one from anywhere."""
    wishes = {
        (guest, friend): lot.randint(1, 10)
        for guest in range(guests)
        for first in [guest - guest % 12]
        for friend in [*lot.sample(range(first, first + 12), 4), lot.randrange(guests)]
        if friend != guest
    }
    return {
        "kind": "seating",
        "guests": [f"G{i}" for i in range(guests)],
        "tables": [{"table": f"T{i}", "seats": 8} for i in range(guests // 8)],
        "friendships": [
            {"guest": f"G{a}", "friend": f"G{b}", "level": n} for (a, b), n in wishes.items()
        ],
        "together": [{"guest": f"G{i}", "other": f"G{i + 1}"} for i in range(0, guests, 6)],
        "apart": [{"guest": f"G{i}", "other": f"G{i + 2}"} for i in range(0, guests, 24)],
    }


def tasks(lot: random.Random, heaviest: int = 1) -> Json:
    """With unequal tasks, the work fills about nine tenths of what people can take on."""
    loads = lot.choices(range(1, heaviest + 1), k=60)
    capacity = 2 if heaviest == 1 else round(sum(loads) / 27)
    return {
        "kind": "tasks",
        "people": [{"person": f"P{i}", "capacity": capacity} for i in range(30)],
        "tasks": [{"task": f"T{i}", "load": load} for i, load in enumerate(loads)],
        "preferences": [
            {"person": f"P{p}", "task": f"T{t}", "utility": lot.randint(0, 10)}
            for p, t in product(range(30), range(60))
        ],
    }


def routing(lot: random.Random, stops: int = 12) -> Json:
    return {
        "kind": "routing",
        "vehicles": [{"driver": f"D{i}", "capacity": stops * 5 // 4 + 1} for i in range(3)],
        "stops": [
            {"stop": f"S{i}", "x": lot.randint(-50, 50), "y": lot.randint(-50, 50), "load": load}
            for i, load in enumerate(lot.choices(range(1, 6), k=stops))
        ],
    }


def scheduling(lot: random.Random) -> Json:
    return {
        "kind": "scheduling",
        "people": [{"person": f"P{i}", "fewest": 1, "most": 3} for i in range(30)],
        "slots": [{"slot": f"S{i}", "time": f"Day {i % 5}"} for i in range(60)],
        "preferences": [
            {"person": f"P{p}", "slot": f"S{s}", "preference": lot.randint(1, 10)}
            for p in range(30)
            for s in lot.sample(range(60), 15)
        ],
    }


QUICK = {
    "200 items": knapsack,
    "16 guests, 4 tables of 4": seating,
    "16 guests, 4 tables of 6": partial(seating, seats=6),
    "30 people, 60 equal tasks": tasks,
    "30 people, 60 unequal tasks": partial(tasks, heaviest=5),
    "12 stops, 3 vehicles": routing,
    "30 people, 60 slots": scheduling,
}
LARGE = {"a wedding of 120": wedding, "40 stops, 3 vehicles": partial(routing, stops=40)}


def answer_seconds(problem: "Problem", lot: random.Random) -> float:
    """Both aims of a random question, each through both of its stages, and all proved."""
    from allocations.engine.solving import revise, solve

    plan = solve(problem)
    asked = [q for name in problem.names[:3] for q in problem.open_questions(name, plan.chosen)]
    rule = problem.ask(lot.choice(asked))
    seconds, revisions = timed(
        lambda: [revise(problem, plan.chosen, [rule], aim) for aim in ("quality", "changes")], 1
    )
    if not all(revision.second_proved for revision in revisions):
        raise SystemExit("an answer was not proved")
    return seconds


def run(inputs: Inputs) -> Iterator[Row]:
    from allocations.engine.model import Found
    from allocations.engine.reading import read_problem
    from allocations.engine.solving import OutOfTime, solve

    for name, make in QUICK.items():
        lots = map(random.Random, range(SEEDS))
        slowest = max(answer_seconds(read_problem(make(lot)), lot) for lot in lots)
        yield Row(f"Slowest of {SEEDS} answers: {name}", slowest, "the target", 3)
    for name, make in LARGE.items():
        problem = read_problem(make(random.Random(0)))
        plan = solve(problem, LIMIT)
        peer = "HiGHS alone"
        with patch.object(type(problem), "search", return_value=Found(None, exact=False)):
            try:
                alone = float(solve(problem, LIMIT).value)
            except OutOfTime:
                peer, alone = "HiGHS alone, which found no plan", float("nan")
        task = f"{name} in {LIMIT} s, proved within {float(plan.gap):.1%}"
        yield Row(task, float(plan.value), peer, alone, "in value")
