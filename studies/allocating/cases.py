"""Four made-up problems in which Tal does not get something, and asks why.

Each has one best plan and one best way to grant the wish, so everybody sees the same.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from allocations.engine.problem import Problem, Question
    from allocations.engine.solving import Plan
    from explanations.engine.allocations.answering import Answer

PERSON = "Tal"


def _rows(columns: str, *rows: tuple[object, ...]) -> list[dict[str, object]]:
    return [dict(zip(columns.split(), row, strict=True)) for row in rows]


_GUESTS = ("Tal", "Ben", "Cleo", "Dara", "Eli", "Finn", "Gil", "Noor")
_FRIENDS = [
    ("Tal", "Noor", 6),
    ("Tal", "Ben", 2),
    ("Tal", "Cleo", 3),
    ("Ben", "Cleo", 4),
    ("Cleo", "Gil", 3),
    ("Gil", "Ben", 2),
    ("Gil", "Finn", 1),
    ("Noor", "Dara", 4),
    ("Dara", "Eli", 4),
    ("Eli", "Noor", 3),
    ("Finn", "Eli", 5),
]
_CHORES = ("Cooking", "Shopping", "Washing up", "Decorating")
_LIKINGS = {"Tal": (8, 4, 1, 3), "Ben": (9, 2, 1, 4), "Cleo": (3, 6, 2, 9), "Dara": (2, 5, 6, 4)}

PROBLEMS: dict[str, dict[str, Any]] = {
    "knapsack": {
        "capacity": 12,
        "items": _rows(
            "agent item size utility",
            ("Tal", "Bicycle", 6, 8),
            ("Tal", "Books", 2, 3),
            ("Ben", "Desk", 4, 7),
            ("Ben", "Armchair", 5, 4),
            ("Cleo", "Guitar", 3, 6),
            ("Cleo", "Mirror", 2, 1),
            ("Dara", "Cot", 3, 5),
        ),
    },
    "seating": {
        "guests": _rows("guest", *zip(_GUESTS)),
        "tables": _rows("table seats", ("Window", 4), ("Garden", 4)),
        "friendships": _rows("guest friend level", *_FRIENDS),
    },
    "tasks": {
        "people": _rows("person capacity", *((person, 1) for person in _LIKINGS)),
        "tasks": _rows("task", *zip(_CHORES)),
        "preferences": [
            {"person": person, "task": task, "utility": utility}
            for person, likings in _LIKINGS.items()
            for task, utility in zip(_CHORES, likings, strict=True)
        ],
    },
    "routing": {
        "depot_x": 0,
        "depot_y": 0,
        "vehicles": _rows("driver capacity", ("Tal", 4), ("Ben", 2)),
        "stops": _rows(
            "stop x y",
            ("Bakery", -4, 3),
            ("Library", -6, -1),
            ("School", 2, 5),
            ("Clinic", 6, 6),
            ("Farm", 8, 1),
            ("Station", 4, -3),
        ),
    },
}
WISHES = {
    "knapsack": {"agent": PERSON, "item": "Bicycle"},
    "seating": {"ask": "with", "guest": PERSON, "other": "Noor"},
    "tasks": {"ask": "task", "person": PERSON, "task": "Cooking"},
    "routing": {"ask": "stop", "driver": PERSON, "stop": "Bakery"},
}


@dataclass(frozen=True)
class Case:
    problem: "Problem"
    plan: "Plan"
    question: "Question"
    answer: "Answer"


@cache
def solved(kind: str) -> Case:
    from allocations.engine.reading import read_problem
    from allocations.engine.solving import solve
    from explanations.engine.allocations.answering import answer

    problem = read_problem({"kind": kind, **PROBLEMS[kind]})
    plan, question = solve(problem), problem.question(WISHES[kind])
    return Case(problem, plan, question, answer(problem, plan, question))
