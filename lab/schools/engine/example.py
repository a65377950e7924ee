"""A made-up town. A river with two bridges parts its richer west from its poorer east."""

import math
from collections.abc import Sequence
from itertools import product

from foundation.tables.writing import Cell
from lab.engine.model import Files
from lab.engine.tables import as_csv

WEST_TO_EAST = ("Ash", "Birch", "Cedar", "Elm", "Fern", "Hazel", "Larch", "Maple", "Oak", "Yew")
NORTH_TO_SOUTH = ("Hill", "Heath", "Green", "Cross", "Market", "Park", "Field", "Marsh")
LAST_IN_THE_WEST = 4
BRIDGES = (1, 5)
SCHOOLS = ((0, 1), (1, 6), (3, 0), (3, 4), (4, 7), (5, 2), (6, 6), (8, 0), (8, 4), (9, 7))
PLACES = 110


def example() -> Files:
    nodes: list[Sequence[Cell]] = []
    edges: list[Sequence[Cell]] = []
    pupils: list[Sequence[Cell]] = []
    for x, y in product(range(len(WEST_TO_EAST)), range(len(NORTH_TO_SOUTH))):
        node, is_west = _id(x, y), x <= LAST_IN_THE_WEST
        east = x + 0.22 * math.sin(y * 1.1) + 0.12 * math.sin(x * y) + (0 if is_west else 0.6)
        south = y + 0.2 * math.sin(x * 1.7 + y)
        position = round(-7.98 + 0.012 * east, 5), round(53.23 - 0.007 * south, 5)
        size = 9 + (3 * x + 5 * y) % 8
        poorer = round(size * ((0.2 if is_west else 0.7) + 0.12 * math.sin(2 * x + y)))
        nodes.append([node, _name(x, y), *position, round(max(poorer, size - poorer) / size, 2)])
        pupils += [[node, "Higher income", size - poorer], [node, "Lower income", poorer]]
        if x + 1 < len(WEST_TO_EAST) and (x != LAST_IN_THE_WEST or y in BRIDGES):
            edges.append([node, _id(x + 1, y)])
        if y + 1 < len(NORTH_TO_SOUTH):
            edges.append([node, _id(x, y + 1)])
    schools: list[Sequence[Cell]] = [[f"{_name(*at)} School", _id(*at), PLACES] for at in SCHOOLS]
    return {
        "edges.csv": as_csv(["source", "target"], edges),
        "population.csv": as_csv(["node", "group", "count"], pupils),
        "schools.csv": as_csv(["name", "node", "capacity"], schools),
        "nodes.csv": as_csv(["node", "name", "lon", "lat", "tolerance"], nodes),
    }


def _id(x: int, y: int) -> str:
    return f"{WEST_TO_EAST[x][0]}{y + 1}"


def _name(x: int, y: int) -> str:
    return f"{WEST_TO_EAST[x]} {NORTH_TO_SOUTH[y]}"
