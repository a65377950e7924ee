"""Recounts under other tie orders, for counts that use one order across many runs."""

import copy
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter

from elections.engine.problem import Problem
from elections.engine.rules.equal_shares.raising import Pair

type Recount = Callable[[Problem], tuple[frozenset[int], set[Pair]]]


def other_orders(
    problem: Problem, relied_on: set[Pair], recount: Recount, *, lot_only: bool
) -> Iterator[frozenset[int]]:
    """The winners under one order of each kind that could count differently.

    An order that keeps every pair that a count relied on gives the same result. Any other order
    has a first pair that it turns round, which divides the rest among the recounts.
    """
    stack: list[tuple[frozenset[Pair], set[Pair]]] = [(frozenset(), relied_on)]
    while stack:
        kept, pairs = stack.pop()
        for first, second in sorted(pairs - kept):
            if lot_only and problem.standing[first] != problem.standing[second]:
                continue
            turned = kept | {(second, first)}
            if reordered := _reordered(problem, turned, lot_only=lot_only):
                winners, relied_on = recount(reordered)
                yield winners
                stack.append((turned, relied_on))
            kept |= {(first, second)}


def _reordered(problem: Problem, pairs: frozenset[Pair], *, lot_only: bool) -> Problem | None:
    sorter = TopologicalSorter[int](dict.fromkeys(problem.eligible, ()))
    for first, second in sorted(pairs):
        sorter.add(second, first)
    try:
        order = list(sorter.static_order())
    except CycleError:
        return None
    if lot_only:
        order.sort(key=problem.standing.__getitem__)
    reordered = copy.copy(problem)
    reordered.eligible = order
    reordered.rank = {option: place for place, option in enumerate(order)}
    return reordered
