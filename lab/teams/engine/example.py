"""Made-up agents, and made-up votes of three of them."""

import random
from collections import Counter
from collections.abc import Iterator

from foundation.tables.writing import Cell
from lab.engine.model import Files
from lab.engine.tables import as_csv

AGENTS = [("Ash", 0.6, 0.7), ("Birch", 0.55, 0.7), ("Cedar", 0.5, 0.7), ("Damson", 0.45, 0.7)]
ATTEMPTS, STEPS = 60, 8
ACTIONS = ("north", "east", "south", "west", "wait")


def example() -> Files:
    return {
        "agents.csv": as_csv(["agent", "accuracy", "habit"], AGENTS),
        "votes.csv": as_csv(["attempt", "step", "agent", "vote", "success"], _votes()),
    }


def _votes() -> Iterator[list[Cell]]:
    chance, team = random.Random(0), AGENTS[:3]
    for attempt in range(1, ATTEMPTS + 1):
        rows: list[list[Cell]] = []
        right = 0
        for step in range(1, STEPS + 1):
            best, *wrong = chance.sample(ACTIONS, len(ACTIONS))
            votes = {
                name: best if chance.random() < accuracy else chance.choice(wrong)
                for name, accuracy, _habit in team
            }
            right += Counter(votes.values()).most_common(1)[0][0] == best
            rows += [[attempt, step, name, vote] for name, vote in votes.items()]
        yield from ([*row, "yes" if right > STEPS * 2 / 3 else "no"] for row in rows)
