"""What is counted and filmed in drills."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any

from lab.evacuation.engine.drills import Chooser, Crowd, Move
from lab.evacuation.engine.senses import SITUATIONS

MOST_STEPS_FILMED = 400


@dataclass
class Score:
    people: int = 0
    out: int = 0
    collisions: int = 0
    views: Counter[int] = field(default_factory=Counter)

    def add(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.views[move.view] += 1
            self.collisions += move.collided
            self.out += move.next_view is None

    def figures(self) -> dict[str, float]:
        moments = self.views.total()
        close = sum(count for view, count in self.views.items() if "blocked" in SITUATIONS[view])
        return {
            "steps": moments / self.people,
            "collisions": self.collisions / self.people,
            "out": self.out / self.people,
            "close": close / moments,
        }


def score_drills(crowd: Crowd, choose: Chooser, drills: int, seed: str) -> Score:
    """With one seed, every policy meets the same starts."""
    score = Score(crowd.people * drills)
    for drill in range(drills):
        chance = Random(f"{seed} {drill}")
        for moves in crowd.drill(crowd.place(chance), choose, chance):
            score.add(moves)
    return score


def film(crowd: Crowd, choose: Chooser, seed: str) -> dict[str, Any]:
    """The first of those drills: each person's squares, and who collided in each step."""
    chance, place = Random(f"{seed} 0"), crowd.room.grid.place
    starts = crowd.place(chance)
    tracks = [[list(place(square))] for square in starts]
    collided: list[list[int]] = [[]]
    inside = [crowd.people]
    for moves in islice(crowd.drill(starts, choose, chance), MOST_STEPS_FILMED):
        for move in moves:
            tracks[move.person].append(list(place(move.square)))
        collided.append(sorted(move.person for move in moves if move.collided))
        inside.append(sum(move.next_view is not None for move in moves))
    return {"tracks": tracks, "collided": collided, "inside": inside}
