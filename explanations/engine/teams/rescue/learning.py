"""Each robot learns its own table of values from the team's reward, by hysteretic Q-learning.

A robot cannot tell its own bad move from a partner's exploring, so at first it learns more slowly
from bad news than from good. Kept to the end, that hope would leave it waiting for partners who
never come.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from explanations.engine.teams.rescue.names import ROBOTS
from explanations.engine.teams.rescue.world import (
    ALL_DONE,
    CELLS,
    GATES,
    MOVES,
    Observation,
    Rescue,
)

SHIPPED = Path(__file__).with_name("policy.json")
EPISODES, SEED = 60_000, 0
_DISCOUNT, _GOOD_NEWS, _FIRST_BAD_NEWS = 0.92, 0.1, 0.02
_FIRST_EXPLORING, _LAST_EXPLORING = 0.7, 0.01


@dataclass(frozen=True)
class LearnedPolicy:
    moves: dict[str, str]
    """For each robot, its best move in each situation, as one digit each."""

    def __call__(self, robot: str, observation: Observation) -> int:
        return int(self.moves[robot][_situation(observation)])

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.moves, indent=1) + "\n", encoding="utf-8")


@cache
def shipped() -> LearnedPolicy:
    """What `learn()` gives with its defaults."""
    return LearnedPolicy(json.loads(SHIPPED.read_bytes()))


def learn(episodes: int = EPISODES, seed: int = SEED) -> LearnedPolicy:
    world, chance = Rescue(), Random(seed)
    tables: dict[str, dict[int, list[float]]] = {
        robot: defaultdict(lambda: [0.0] * len(MOVES)) for robot in ROBOTS
    }
    world.reset(seed=seed)
    for episode in range(episodes):
        youth = max(0, 1 - 2 * episode / episodes)
        exploring = _LAST_EXPLORING + youth * (_FIRST_EXPLORING - _LAST_EXPLORING)
        bad_news = _GOOD_NEWS + youth * (_FIRST_BAD_NEWS - _GOOD_NEWS)
        seen, _infos = world.reset()
        rows = {robot: tables[robot][_situation(seen[robot])] for robot in ROBOTS}
        while world.agents:
            moves = {robot: _choose(row, exploring, chance) for robot, row in rows.items()}
            seen, rewards, *_ends = world.step(moves)
            together = max(rewards.values())
            for robot, row in rows.items():
                # Rows of the finished mission are never updated, so they stay at zero.
                rows[robot] = after = tables[robot][_situation(seen[robot])]
                surprise = together + _DISCOUNT * max(after) - row[moves[robot]]
                row[moves[robot]] += surprise * (_GOOD_NEWS if surprise > 0 else bad_news)
    situations = range(len(CELLS) * len(GATES) * (ALL_DONE + 1))
    return LearnedPolicy(
        {robot: "".join(str(_best(tables[robot][at])) for at in situations) for robot in ROBOTS}
    )


def _situation(observation: Observation) -> int:
    cell, gate, done = observation.tolist()
    return int((done * len(GATES) + gate) * len(CELLS) + cell)


def _best(values: list[float]) -> int:
    return values.index(max(values))


def _choose(values: list[float], exploring: float, chance: Random) -> int:
    if chance.random() < exploring or not any(values):
        return chance.randrange(len(values))
    return _best(values)
