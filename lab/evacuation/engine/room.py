"""A room as a grid of squares, and the way out from each."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from foundation.messages import InputError, _

SQUARE = 0.5
"""Metres. One person fills a square."""
SIGHT = 2
"""Squares. A solid rim as thick lies around the room, so that no look leaves the grid."""
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from the top of the plan."""


class Kind(StrEnum):
    ROOM = "room"
    EXIT = "exit"
    PILLAR = "pillar"
    WALL = "wall"
    START = "start"


class Thing(NamedTuple):
    """A rectangle in metres from the top left corner. A pillar is the oval inside it."""

    kind: Kind
    x: float
    y: float
    width: float
    depth: float


@dataclass(frozen=True)
class Grid:
    """Squares are numbered row by row, the rim included."""

    columns: int
    rows: int

    @property
    def stride(self) -> int:
        return self.columns + 2 * SIGHT

    @property
    def size(self) -> int:
        return self.stride * (self.rows + 2 * SIGHT)

    def square(self, column: int, row: int) -> int:
        return (row + SIGHT) * self.stride + column + SIGHT

    def place(self, square: int) -> tuple[int, int]:
        row, column = divmod(square, self.stride)
        return column - SIGHT, row - SIGHT

    def under(self, thing: Thing) -> set[int]:
        """All that a rectangle overlaps; for a pillar, those whose middle it covers."""
        places: Iterable[tuple[int, int]] = product(
            _span(thing.x, thing.width, self.columns), _span(thing.y, thing.depth, self.rows)
        )
        if thing.kind is Kind.PILLAR:
            across, down = thing.width / 2 / SQUARE, thing.depth / 2 / SQUARE
            x, y = thing.x / SQUARE + across - 0.5, thing.y / SQUARE + down - 0.5
            off = {(c, r): math.hypot((c - x) / across, (r - y) / down) for c, r in places}
            reach = max(1, min(off.values()))  # A thin pillar still takes a square.
            places = (place for place, far in off.items() if far <= reach)
        return {self.square(*place) for place in places}

    def steps(self, square: int, floor: set[int] | frozenset[int]) -> Iterator[tuple[int, int]]:
        """Each direction that is open, and where it leads. Nobody slips between two corners."""
        stride = self.stride
        for direction, (across, down) in enumerate(DIRECTIONS):
            to = square + down * stride + across
            if to in floor and (square + across in floor or square + down * stride in floor):
                yield direction, to


def _span(start: float, length: float, squares: int) -> range:
    """At least one square, so that a door or a thin wall drawn as a line is not lost."""
    first = min(math.floor(round(start / SQUARE, 6)), squares - 1)
    end = min(math.ceil(round((start + length) / SQUARE, 6)), squares)
    return range(first, max(end, first + 1))


@dataclass(frozen=True)
class Room:
    grid: Grid
    floor: frozenset[int]
    """Where one can stand, the exits included."""
    exits: frozenset[int]
    walls: frozenset[int]
    pillars: frozenset[int]
    starts: tuple[int, ...]
    distance: dict[int, float]
    """To the nearest exit, in squares. People know the walls, but meet pillars only by sight."""
    heading: dict[int, int]
    """The direction of that way, which is what a person there calls ahead."""
    longest_walk: float
    """From a start, around pillars too."""

    def time_limit(self, people: int) -> int:
        """Steps: three times what the longest walk and the queue at the exits need."""
        return math.ceil(3 * (self.longest_walk + people / len(self.exits)))


def build_room(width: float, depth: float, things: Sequence[Thing]) -> Room:
    grid = Grid(*(math.ceil(round(side / SQUARE, 6)) for side in (width, depth)))

    def covered(kind: Kind) -> set[int]:
        return {square for thing in things if thing.kind is kind for square in grid.under(thing)}

    exits = covered(Kind.EXIT)
    walls = covered(Kind.WALL) - exits
    pillars = covered(Kind.PILLAR) - exits - walls
    known = grid.under(Thing(Kind.ROOM, 0, 0, width, depth)) - walls
    floor = known - pillars
    walks, _headings = _ways_out(grid, floor, exits)
    inside = walks.keys() - exits
    if not inside:
        raise InputError(_("No part of the floor leads to an exit. Leave a gap of 1 m or more."))
    starts: set[int] = set()
    for thing in (thing for thing in things if thing.kind is Kind.START):
        area = (grid.under(thing) & floor) - exits
        if not area or area - inside:
            template = _(
                "People cannot reach an exit from all of the start at x = %(x)s, y = %(y)s. "
                "Leave gaps of 1 m or more."
            )
            raise InputError(template, x=f"{thing.x:g}", y=f"{thing.y:g}")
        starts |= area
    if not starts:
        starts = set(sorted(inside, key=lambda square: (walks[square], square))[len(inside) // 2 :])
    return Room(
        grid,
        frozenset(floor),
        frozenset(exits),
        frozenset(walls),
        frozenset(pillars),
        tuple(sorted(starts)),
        *_ways_out(grid, known, exits),
        longest_walk=max(walks[square] for square in starts),
    )


def step_length(direction: int) -> float:
    return math.sqrt(2) if direction % 2 else 1.0


def _ways_out(
    grid: Grid, floor: set[int], exits: set[int]
) -> tuple[dict[int, float], dict[int, int]]:
    """Dijkstra's search from the exits. Of equal ways, the one that points at its exit wins."""
    distance: dict[int, float] = {}
    heading: dict[int, int] = {}
    waiting = [(0.0, 0.0, 0.0, square, 0, square) for square in sorted(exits)]
    while waiting:
        _rounded, _aside, far, square, direction, goal = heapq.heappop(waiting)
        if square in distance:
            continue
        distance[square], heading[square] = far, direction
        goal_x, goal_y = grid.place(goal)
        for outwards, to in grid.steps(square, floor):
            if to not in distance:
                (x, y), (across, down) = grid.place(to), DIRECTIONS[outwards]
                length = step_length(outwards)
                aside = ((goal_x - x) * across + (goal_y - y) * down) / length
                way = (round(far + length, 6), aside, far + length, to, (outwards + 4) % 8, goal)
                heapq.heappush(waiting, way)
    return distance, heading
