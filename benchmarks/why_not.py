"""Whole answers about a plan: both alternatives, and the sentences for the person who asks."""

import random
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from benchmarks.allocating import QUICK
from benchmarks.measuring import Inputs, Row, timed

if TYPE_CHECKING:
    from allocations.engine.problem import Problem

PROBLEMS, QUESTIONS = 3, 3
TARGET = 3


def run(inputs: Inputs) -> Iterator[Row]:
    from allocations.engine.reading import read_problem

    for name, make in QUICK.items():
        lots = map(random.Random, range(PROBLEMS))
        runs = [run for lot in lots for run in _answers(read_problem(make(lot)), lot)]
        task = (
            f"Slowest of {len(runs)} answers, {sum(proved for _s, proved in runs)} proved: {name}"
        )
        yield Row(task, max(seconds for seconds, _proved in runs), "the target", TARGET)


def _answers(problem: "Problem", lot: random.Random) -> Iterator[tuple[float, bool]]:
    from allocations.engine.problem import Question
    from allocations.engine.solving import solve
    from explanations.engine.allocations.answering import answer
    from explanations.engine.allocations.differences import Reader
    from explanations.engine.allocations.wording import Narrator

    plan = solve(problem)

    def tell(person: str, question: Question) -> bool:
        found = answer(problem, plan, question)
        Narrator(problem, plan, Reader(person)).explain(found)
        return found.proved

    asked = [(p, q) for p in problem.names for q in problem.open_questions(p, plan.chosen)]
    for person, question in lot.sample(asked, QUESTIONS):
        yield timed(partial(tell, person, question), 1)
