"""One emptying of the room. All look at once, then move one by one in a random order."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from lab.evacuation.engine.room import SIGHT, Room, step_length
from lab.evacuation.engine.senses import SECTORS, TURNS, WAIT

type Chooser = Callable[[int], int]
"""From a view to an action."""


class Move(NamedTuple):
    person: int
    view: int
    action: int
    square: int
    """Where it ended."""
    collided: bool
    nearer: float
    """From 1 for straight towards the exit to −1 for straight away from it."""
    next_view: int | None
    """None once the person is out."""


class Crowd:
    def __init__(self, room: Room, people: int, pulse: Callable[[], None]) -> None:
        """`pulse` is called at every step, so that a long drill can be cancelled."""
        self.room, self.people, self.pulse = room, people, pulse
        self.time_limit = room.time_limit(people)
        self._solid = [square not in room.floor for square in range(room.grid.size)]
        self._open = {square: dict(room.grid.steps(square, room.floor)) for square in room.floor}
        sectors = _sectors(room.grid.stride)
        self._sight = [
            [sectors[(heading + turn) % 8] for turn in TURNS[:SECTORS]] for heading in range(8)
        ]

    def place(self, chance: Random) -> list[int]:
        return chance.sample(self.room.starts, self.people)

    def view(self, square: int, taken: list[bool]) -> int:
        """People, pillars and walls all look the same."""
        view = int(self.room.distance[square] <= SIGHT)
        for beside, beyond in self._sight[self.room.heading[square]]:
            view *= 3
            if taken[square + beside]:
                view += 2
                continue
            for offset in beyond:
                if taken[square + offset]:
                    view += 1
                    break
        return view

    def drill(self, starts: list[int], choose: Chooser, chance: Random) -> Iterator[list[Move]]:
        """The moves of each step, until all are out or time is up."""
        room, taken = self.room, self._solid.copy()
        for square in starts:
            taken[square] = True
        inside = [(person, at, self.view(at, taken)) for person, at in enumerate(starts)]
        for _step in range(self.time_limit):
            if not inside:
                return
            self.pulse()
            chance.shuffle(inside)
            made = []
            for person, square, view in inside:
                action = choose(view)
                made.append((person, view, action, *self._move(square, action, taken)))
            # Only now, so that a square of the exit lets one person through in a step.
            for square in room.exits.intersection(move[3] for move in made):
                taken[square] = False
            moves = [
                Move(*move, None if move[3] in room.exits else self.view(move[3], taken))
                for move in made
            ]
            yield moves
            inside = [(m.person, m.square, m.next_view) for m in moves if m.next_view is not None]

    def _move(self, square: int, action: int, taken: list[bool]) -> tuple[int, bool, float]:
        if action == WAIT:
            return square, False, 0.0
        direction = (self.room.heading[square] + TURNS[action]) % 8
        to = self._open[square].get(direction)
        if to is None or taken[to]:
            return square, True, 0.0
        taken[square], taken[to] = False, True
        distance = self.room.distance
        return to, False, (distance[square] - distance[to]) / step_length(direction)


def _sectors(stride: int) -> list[tuple[int, list[int]]]:
    """For each direction, the offsets of the square beside one and of those beyond it."""
    found: list[list[int]] = [[] for _direction in range(8)]
    around = product(range(-SIGHT, SIGHT + 1), repeat=2)
    for across, down in sorted(around, key=lambda place: math.hypot(*place))[1:]:
        found[round(math.atan2(across, -down) / (math.pi / 4)) % 8].append(down * stride + across)
    return [(beside, beyond) for beside, *beyond in found]
