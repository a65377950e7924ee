"""Tasks of unequal size, shared out by choosing one bundle of them for each person.

Put any price on each task, and let each person pick the bundle that is worth most to them, net of
its price. The prices and those surpluses add up to a ceiling. Every plan is worth exactly that
ceiling, less the surplus that each person forgoes. So a plan within some margin of the ceiling uses
only bundles within that margin of a favourite, and at good prices those are few.

Floats only suggest the prices. The ceiling and the bundles are reckoned in whole numbers.
"""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import csc_array, eye_array, hstack, kron

from allocations.engine.highs import INFEASIBLE, LARGEST_WEIGHT, OPTIMAL, whole_bound
from allocations.engine.model import Found, Goal, common_unit

type Numbers = NDArray[np.int64]

FINE = 1024
"""Prices are in these parts of a point."""
MOST_POINTS = 10**8
MOST_CELLS = 2_000_000
MOST_TASKS, MOST_TASKS_EACH = 100, 3
"""With more, in all or on average, there are so many good plans that HiGHS alone is as quick."""
MOST_BUNDLES = 5000
MOST_REPRICINGS = 100


class Bundle(NamedTuple):
    person: int
    tasks: tuple[int, ...]


@dataclass(frozen=True)
class Work:
    points: Numbers
    """By person and task, as is `able`."""
    able: NDArray[np.bool_]
    loads: list[int]
    capacities: list[int]

    @cached_property
    def stride(self) -> float:
        """A small amount, on the scale of the points."""
        return max(int(np.ptp(self.points)), 1) / 20

    @cached_property
    def floor(self) -> int:
        """No plan is worth less."""
        return int(self.points.min(axis=0).sum())

    def worth(self, bundles: list[Bundle]) -> Numbers:
        points = self.points.tolist()
        return np.array([sum(points[p][t] for t in tasks) for p, tasks in bundles], np.int64)

    def uses(self, bundles: list[Bundle]) -> csc_array:
        """A column for each bundle, with a 1 for each of its tasks and then for its person."""
        people, tasks = self.points.shape
        rows = [row for bundle in bundles for row in (*bundle.tasks, tasks + bundle.person)]
        starts = np.cumsum([0, *(len(bundle.tasks) + 1 for bundle in bundles)])
        return csc_array((np.ones(len(rows)), rows, starts), (tasks + people, len(bundles)))


class Market:
    """What everybody would pick at these prices."""

    def __init__(self, work: Work, prices: NDArray[np.float64]) -> None:
        self.work, self.prices = work, prices
        fine = np.rint(prices * FINE).astype(np.int64)
        self.net = work.points * FINE - fine
        wanted = np.where(work.able, self.net, 0)
        people, tasks = wanted.shape
        # most[n, person, room] is their greatest surplus from the first n tasks, in that room.
        self.most = np.zeros((tasks + 1, people, max(work.capacities) + 1), np.int64)
        for task, load in enumerate(work.loads):
            before, after = self.most[task], self.most[task + 1]
            after[:] = before
            fits = after[:, load:]
            np.maximum(fits, before[:, : fits.shape[1]] + wanted[:, task, None], out=fits)
        self.surplus = self.most[-1, np.arange(people), work.capacities].tolist()
        self.ceiling = int(fine.sum()) + sum(self.surplus)

    def within(self, person: int, margin: int) -> Iterator[Bundle]:
        """Each of their bundles that forgoes no more than `margin`."""
        work, most, net = self.work, self.most[:, person], self.net[person].tolist()
        able = np.flatnonzero(work.able[person]).tolist()
        stack: list[tuple[tuple[int, ...], int, int, int]]
        stack = [((), len(able), work.capacities[person], self.surplus[person] - margin)]
        while stack:
            taken, end, room, needed = stack.pop()
            if needed <= 0:
                yield Bundle(person, taken)
            for place, task in enumerate(able[:end]):
                left = room - work.loads[task]
                if left >= 0 and net[task] + most.item(task, left) >= needed:
                    stack.append(((*taken, task), place, left, needed - net[task]))

    def favourites(self) -> list[Bundle]:
        return [next(self.within(person, 0)) for person in range(len(self.net))]


def share_out(
    people: Mapping[str, Fraction], tasks: Mapping[str, Fraction], goal: Goal, deadline: float
) -> Found:
    """Whatever this cannot settle is left to HiGHS, as is saying that no plan exists."""
    work = _work(people, tasks, goal)
    market = work and _settled(work, deadline)
    plan, exact = _best_plan(market, deadline) if market else (None, False)
    if plan is None:
        return Found(None, exact=False)
    names, jobs = list(people), list(tasks)
    return Found(frozenset((names[p], jobs[t]) for p, bundle in plan for t in bundle), exact)


def _work(people: Mapping[str, Fraction], tasks: Mapping[str, Fraction], goal: Goal) -> Work | None:
    """The goal in whole numbers, or None where bundles do not suit it."""
    if len(set(tasks.values())) == 1 or len(tasks) > min(MOST_TASKS, MOST_TASKS_EACH * len(people)):
        return None
    if goal.per_change > goal.per_unit:
        return None  # Few changes come first, and HiGHS is quick near a known plan.
    unit = common_unit(tasks.values())
    loads = [load // unit for load in tasks.values()]
    capacities = [min(most // unit, sum(loads)) for most in people.values()]
    if len(people) * len(tasks) * max(capacities) > MOST_CELLS or max(loads) > LARGEST_WEIGHT:
        return None
    pairs = list(product(people, tasks))
    points = [
        goal.per_unit * goal.gains.get(pair, 0) + goal.per_change * (pair in goal.before)
        for pair in pairs
    ]
    if sum(map(abs, points)) > MOST_POINTS:
        return None
    barred: set[tuple[str, ...]] = set()
    for name, *pair in (rule.key for rule in goal.rules):
        if name in ("unable", "not-task"):
            barred.add(tuple(pair))
        elif name == "task":
            barred.update((other, pair[1]) for other in people if other != pair[0])
    able = [pair not in barred for pair in pairs]
    shape = len(people), len(tasks)
    return Work(np.reshape(points, shape), np.reshape(able, shape), loads, capacities)


def _settled(work: Work, deadline: float) -> Market | None:
    """Prices with a low ceiling: column generation, each step kept near the best prices so far."""
    people, tasks = work.points.shape
    divisible = linprog(
        -work.points.ravel(),
        A_ub=kron(eye_array(people), np.array([work.loads])),
        b_ub=work.capacities,
        A_eq=kron(np.ones((1, people)), eye_array(tasks)),
        b_eq=np.ones(tasks),
        bounds=[(0, None if able else 0) for able in work.able.flat],
        options=_time_left(deadline),
    )
    if divisible.status != OPTIMAL:
        return None
    best, reach = Market(work, -divisible.eqlin.marginals), work.stride
    known = dict.fromkeys([*(Bundle(person, ()) for person in range(people)), *best.favourites()])
    traded = eye_array(tasks + people, tasks)
    for _ in range(MOST_REPRICINGS):
        bundles = list(known)
        mixed = linprog(
            np.concatenate([-work.worth(bundles), reach - best.prices, reach + best.prices]),
            A_eq=hstack([work.uses(bundles), traded, -traded]),
            b_eq=np.ones(tasks + people),
            options={"presolve": False, **_time_left(deadline)},
        )
        if mixed.status != OPTIMAL or best.ceiling < work.floor * FINE:
            return None
        hoped = best.ceiling / FINE + mixed.fun
        if hoped < work.stride / 20:
            return best
        market = Market(work, -mixed.eqlin.marginals[:tasks])
        known |= dict.fromkeys(market.favourites())
        if (best.ceiling - market.ceiling) / FINE > hoped / 2:
            reach *= 2
        best = min(best, market, key=lambda each: each.ceiling)
    return None


def _best_plan(market: Market, deadline: float) -> tuple[list[Bundle] | None, bool]:
    """Widen the margin until it holds every plan that could beat the best found."""
    work, best = market.work, None
    margin = int(work.stride * FINE)
    while True:
        near = chain.from_iterable(market.within(p, margin) for p in range(len(work.capacities)))
        bundles = list(islice(near, MOST_BUNDLES + 1))
        if len(bundles) > MOST_BUNDLES:
            return best, False
        result = milp(
            -work.worth(bundles),
            integrality=1,
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(work.uses(bundles), 1, 1),
            options={"mip_rel_gap": 0, "presolve": False, **_time_left(deadline)},
        )
        if result.status == INFEASIBLE and market.ceiling - margin > work.floor * FINE:
            margin *= 2
            continue
        if result.x is None:
            return best, False
        found = [bundles[place] for place in np.flatnonzero(result.x > 0.5)]
        best = max(best or found, found, key=lambda plan: int(work.worth(plan).sum()))
        value = int(work.worth(best).sum())
        if whole_bound(-result.mip_dual_bound) > value:
            return best, False
        needed = market.ceiling - (value + 1) * FINE
        if needed <= margin:
            return best, True
        margin = min(needed, 2 * margin)


def _time_left(deadline: float) -> dict[str, float]:
    return {"time_limit": max(deadline - time.monotonic(), 0)}
