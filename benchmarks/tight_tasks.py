"""Whole answers about 30 people and 60 unequal tasks that leave little room, and HiGHS alone."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import median
from typing import TYPE_CHECKING
from unittest.mock import patch

from benchmarks.allocating import Json, tasks
from benchmarks.measuring import Inputs, Row, timed

if TYPE_CHECKING:
    from explanations.engine.allocations.answering import Answer

FILLS = (0.9, 0.95, 0.98)
HEAVIEST = (5, 10, 20)
SEEDS = range(100, 104)
TARGET = 3


def tight(lot: random.Random, heaviest: int, fill: float) -> Json:
    data = tasks(lot, heaviest)
    each, extra = divmod(round(sum(task["load"] for task in data["tasks"]) / fill), 30)
    for place, person in enumerate(data["people"]):
        person["capacity"] = each + (place < extra)
    return data


def run(inputs: Inputs) -> Iterator[Row]:
    for fill in FILLS:
        ours, alone = zip(*_answers(fill), strict=True)
        late, unproved = (
            [sum(map(test, runs)) for runs in (ours, alone)]
            for test in (lambda run: run[0] > TARGET, lambda run: not run[1].proved)
        )
        told = [f"{a} over {TARGET} s, {b} unproved" for a, b in zip(late, unproved, strict=True)]
        for name, pick in (("Median", median), ("Slowest", max)):
            mine, theirs = (pick([seconds for seconds, _ in runs]) for runs in (ours, alone))
            task = f"{name} of {len(ours)} answers, {fill:.0%} full ({told[0]})"
            yield Row(task, mine, f"HiGHS alone ({told[1]})", theirs)


def _answers(fill: float) -> "Iterator[tuple[tuple[float, Answer], tuple[float, Answer]]]":
    """One question about each problem that has a plan."""
    from allocations.engine.model import Found
    from allocations.engine.reading import read_problem
    from allocations.engine.solving import NoSolution, solve
    from explanations.engine.allocations.answering import answer

    for heaviest, seed in product(HEAVIEST, SEEDS):
        lot = random.Random(f"{fill} {heaviest} {seed}")
        problem = read_problem(tight(lot, heaviest, fill))
        try:
            plan = solve(problem, 20)
        except NoSolution:
            continue
        question = lot.choice(problem.open_questions(lot.choice(problem.names), plan.chosen))
        ours = timed(partial(answer, problem, plan, question), 1)
        with patch.object(type(problem), "search", return_value=Found(None, exact=False)):
            alone = timed(partial(answer, problem, plan, question), 1)
        if ours[1].proved and alone[1].proved and _figures(ours[1]) != _figures(alone[1]):
            raise SystemExit("the two answers differ")
        yield ours, alone


def _figures(found: "Answer") -> list[object]:
    return [
        each and (each.plan.value, each.changes)
        for each in (found.quality_first, found.change_first)
    ]
