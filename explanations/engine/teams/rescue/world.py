"""The site of the rescue, as a PettingZoo parallel environment."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from explanations.engine.teams.rescue.names import ROBOTS

type Observation = NDArray[np.int64]
"""The robot's own cell, the gate that the team was called to, and a bit for each finished task."""

# A wall, a gate, or the first letter of a task.
MAP = (
    "F.*.#P",
    "..#.#R",
    "*.#...",
    "......",
    "G..#.*",
)
WIDTH, CELLS = len(MAP[0]), "".join(MAP)
GATES = tuple(cell for cell, mark in enumerate(CELLS) if mark == "*")
_FLOOR = tuple(cell for cell, mark in enumerate(CELLS) if mark == ".")
MOVES = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))
SLIP = 0.2
"""The chance that a move fails."""
ASTRAY = 0.4
"""The chance that a robot is on the site already, anywhere, when the team is called to a gate."""
MOST_TICKS = 60


@dataclass(frozen=True)
class Job:
    """It is finished as soon as enough robots stand on its cell."""

    name: str
    robots: int
    specialist: str | None = None

    @property
    def cell(self) -> int:
        return CELLS.index(self.name[0].upper())


JOBS = (Job("fire", 2, "c"), Job("gas", 1), Job("rubble", 2), Job("person", 2, "a"))
ALL_DONE = 2 ** len(JOBS) - 1
_JOB_AT = {job.cell: (1 << place, job) for place, job in enumerate(JOBS)}
_RUBBLE_BIT, _PERSON_CELL = _JOB_AT[CELLS.index("R")][0], CELLS.index("P")


def _moved(cell: int, across: int, down: int) -> int:
    column, row = cell % WIDTH + across, cell // WIDTH + down
    is_free = 0 <= column < WIDTH and 0 <= row < len(MAP) and MAP[row][column] != "#"
    return row * WIDTH + column if is_free else cell


_NEXT = [[_moved(cell, *move) for move in MOVES] for cell in range(len(CELLS))]


class Rescue(ParallelEnv):  # type: ignore[misc]
    """Each robot gets 1 for a task that it helps to finish. No robot sees the others."""

    metadata: ClassVar[dict[str, Any]] = {"name": "rescue_v0", "render_modes": []}
    render_mode = None

    def __init__(self) -> None:
        self.possible_agents = list(ROBOTS)
        self.agents: list[str] = []
        self.np_random = np.random.default_rng()
        sizes = [len(CELLS), len(GATES), ALL_DONE + 1]
        self.observation_spaces = {robot: MultiDiscrete(sizes) for robot in ROBOTS}
        self.action_spaces = {robot: Discrete(len(MOVES)) for robot in ROBOTS}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        self.agents = list(ROBOTS)
        self._gate = int(self.np_random.integers(len(GATES)))
        self._cells = {robot: self._entrance() for robot in ROBOTS}
        self._done = self._tick = 0
        return self._observations(), {robot: {} for robot in ROBOTS}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        for robot, luck in zip(ROBOTS, self.np_random.random(len(ROBOTS)).tolist(), strict=True):
            cell = _NEXT[self._cells[robot]][actions[robot]]
            if luck >= SLIP and (cell != _PERSON_CELL or self._done & _RUBBLE_BIT):
                self._cells[robot] = cell
        rewards = self._finish_jobs()
        self._tick += 1
        is_over = self._done == ALL_DONE
        is_late = not is_over and self._tick >= MOST_TICKS
        if is_over or is_late:
            self.agents = []
        return (
            self._observations(),
            rewards,
            dict.fromkeys(ROBOTS, is_over),
            dict.fromkeys(ROBOTS, is_late),
            {robot: {} for robot in ROBOTS},
        )

    def _entrance(self) -> int:
        is_astray = self.np_random.random() < ASTRAY
        return _FLOOR[self.np_random.integers(len(_FLOOR))] if is_astray else GATES[self._gate]

    def _finish_jobs(self) -> dict[str, float]:
        rewards = dict.fromkeys(ROBOTS, 0.0)
        for cell in _JOB_AT.keys() & self._cells.values():
            bit, job = _JOB_AT[cell]
            if self._done & bit:
                continue
            there = [robot for robot in ROBOTS if self._cells[robot] == cell]
            if len(there) >= job.robots and job.specialist in (None, *there):
                self._done |= bit
                rewards |= dict.fromkeys(there, 1.0)
        return rewards

    def _observations(self) -> dict[str, Observation]:
        return {
            robot: np.array((cell, self._gate, self._done), np.int64)
            for robot, cell in self._cells.items()
        }
