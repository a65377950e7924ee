"""Routing: exact for a few stops, and ruin and rebuild for many."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from allocations.engine.model import Found, Goal, Variable, common_unit
from allocations.engine.searches.subsets import (
    LARGEST,
    NEVER,
    Scores,
    allowed,
    best_split,
    members,
    sums,
)

MOST_EXACT = 14
ROUNDS_PER_STOP = 150
MOST_REMOVED = 12

type Routes = list[list[int]]


@dataclass
class Fleet:
    """The depot is the last place."""

    legs: Scores
    """The gain by vehicle, start and end; NEVER where that leg is not allowed."""
    loads: list[int]
    capacities: list[int]


def route(
    vehicles: dict[str, Fraction],
    loads: dict[str, Fraction],
    leg: Callable[[str, str, str], Variable],
    goal: Goal,
    deadline: float,
) -> Found:
    drivers, places = list(vehicles), [*loads, ""]
    largest = goal.per_unit * max(map(abs, goal.gains.values())) + goal.per_change
    if largest * 2 * len(places) >= LARGEST:
        return Found(None, exact=False)

    def gain(variable: Variable) -> int:
        kept = variable in goal.before
        return goal.gains.get(variable, 0) * goal.per_unit + kept * goal.per_change

    legs = np.array([[[gain(leg(d, a, b)) for b in places] for a in places] for d in drivers])
    if not _forbid(legs, drivers, places, goal):
        return Found(None, exact=False)
    unit = common_unit(loads.values())
    fleet = Fleet(
        legs, [load // unit for load in loads.values()], [c // unit for c in vehicles.values()]
    )
    exact = len(loads) <= MOST_EXACT
    if exact:
        routes = _exactly(fleet)
    else:
        following = {decision[:2]: decision[2] for decision in goal.before}
        start: Routes = [[] for _driver in drivers]
        for driver, stops in zip(drivers, start, strict=True):
            place = ""
            while (place := following.pop((driver, place), "")) in loads:
                stops.append(places.index(place))
        routes = _by_rebuilding(fleet, start, deadline)
    if routes is None:
        return Found(None, exact)
    chosen = frozenset(
        (driver, places[a], places[b])
        for driver, stops in zip(drivers, routes, strict=True)
        for a, b in pairwise([-1, *stops])
    )
    return Found(chosen, exact)


def _forbid(legs: Scores, drivers: list[str], places: list[str], goal: Goal) -> bool:
    """Strike out the legs that the rules bar. False if a rule cannot be put that way."""
    for rule in goal.rules:
        name, *names = rule.key
        if name in ("visited", "capacity"):
            continue
        if name not in ("unable", "not-stop", "stop", "first", "next"):
            return False
        vehicle, stop = drivers.index(names[0]), places.index(names[-1])
        if name in ("unable", "not-stop"):
            legs[vehicle, :, stop] = NEVER
            continue
        legs[np.arange(len(drivers)) != vehicle, :, stop] = NEVER
        if name != "stop":
            after = places.index(names[1] if name == "next" else "")
            legs[vehicle, np.arange(len(places)) != after, stop] = NEVER
    return True


def _exactly(fleet: Fleet) -> Routes | None:
    """Held and Karp's best tour of every subset for every vehicle, then the best split."""
    stops = len(fleet.loads)
    inside = members(stops)
    sizes = inside.sum(axis=1)
    paths = np.full((1 << stops, stops, len(fleet.legs)), NEVER)
    legs = fleet.legs.transpose(1, 2, 0)
    paths[1 << np.arange(stops), np.arange(stops)] = legs[-1, :-1]
    for size in range(2, stops + 1):
        layer = np.flatnonzero(sizes == size)
        for last in range(stops):
            ending = layer[inside[layer, last] == 1]
            best = (paths[ending ^ 1 << last] + legs[:-1, last]).max(axis=1)
            paths[ending, last] = np.where(allowed(best), best, NEVER)
    tours = (paths + legs[:-1, -1]).max(axis=1)
    tours[0] = 0
    fits = sums(np.array(fleet.loads))[:, None] <= np.array(fleet.capacities)
    split = best_split(list(np.where(fits & allowed(tours), tours, NEVER).T.copy()))
    if split is None:
        return None
    routes: Routes = []
    for vehicle, subset in enumerate(split):
        backwards = [-1]
        while subset:
            onward = paths[subset, :, vehicle] + legs[:-1, backwards[-1], vehicle]
            backwards.append(int(np.argmax(onward)))
            subset ^= 1 << backwards[-1]
        routes.append(backwards[:0:-1])
    return routes


def _by_rebuilding(fleet: Fleet, start: Routes, deadline: float) -> Routes | None:
    """Take a few stops out and put each back where it costs least, with annealing."""
    lot = random.Random(0)
    stops = range(len(fleet.loads))
    legs: list[list[list[int]]] = fleet.legs.tolist()
    nearness = fleet.legs.max(axis=0)[:-1, :-1]
    neighbours = np.argsort(-nearness, axis=1).tolist()
    usable = fleet.legs[allowed(fleet.legs) & (fleet.legs < 0)]
    heat = float(-usable.mean()) / 10 if usable.size else 1

    def rebuild(routes: Routes, out: list[int]) -> tuple[int, Routes]:
        routes = [[stop for stop in own if stop not in out] for own in routes]
        spare = [
            capacity - sum(fleet.loads[stop] for stop in own)
            for capacity, own in zip(fleet.capacities, routes, strict=True)
        ]
        for stop in out:
            options = [
                (gains[a][stop] + gains[stop][b] - gains[a][b], vehicle, place)
                for vehicle, gains in enumerate(legs)
                if spare[vehicle] >= fleet.loads[stop]
                for place, (a, b) in enumerate(pairwise([-1, *routes[vehicle], -1]))
            ]
            if options:
                _gain, vehicle, place = max(options)
                routes[vehicle].insert(place, stop)
                spare[vehicle] -= fleet.loads[stop]
        missing = len(stops) - sum(map(len, routes))
        score = sum(
            gains[a][b]
            for gains, own in zip(legs, routes, strict=True)
            for a, b in pairwise([-1, *own, -1])
        )
        return score + missing * NEVER, routes

    def left_out(routes: Routes) -> set[int]:
        return set(stops).difference(*routes)

    best = current = rebuild(start, sorted(left_out(start), key=lambda stop: -fleet.loads[stop]))
    rounds = ROUNDS_PER_STOP * len(stops)
    for done in range(rounds):
        if time.monotonic() > deadline:
            break
        number = lot.randint(2, MOST_REMOVED)
        near = lot.random() < 0.7
        some = lot.choice(neighbours)[:number] if near else lot.sample(stops, number)
        out = sorted(left_out(current[1]).union(some))
        lot.shuffle(out)
        tried = rebuild(current[1], out)
        if tried[0] - current[0] >= heat * (1 - done / rounds) * math.log(1 - lot.random()):
            current = tried
            best = max(best, current)
    return best[1] if best[0] > NEVER // 2 else None
