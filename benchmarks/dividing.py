"""Ten heirs and 40 goods: the time, the proved gap, and the welfare against taking turns."""

import statistics
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Inputs, Row, timed

HEIRS, GOODS = 10, 40


def estates() -> dict[str, list[list[int]]]:
    import numpy as np

    lot = np.random.default_rng(0)
    shape = (HEIRS, GOODS)
    common = lot.integers(20, 990, GOODS)
    house = np.r_[1000, lot.integers(1, 40, GOODS - 1)]
    tables = {
        "unrelated values": lot.integers(0, 1001, shape),
        "mostly zeros": lot.integers(1, 1001, shape) * (lot.random(shape) < 0.25),
        "near-equal heirs": common + lot.integers(-5, 6, shape),
        "near-equal heirs and goods": lot.integers(98, 103, shape),
        "identical heirs": np.tile(common, (HEIRS, 1)),
        "a house and small things": (house * lot.uniform(0.7, 1, shape)).round().astype(int),
    }
    return {name: table.tolist() for name, table in tables.items()}


def taking_turns(values: list[list[int]]) -> list[int | None]:
    owners: list[int | None] = [None] * GOODS
    for turn in range(GOODS):
        left = (good for good, owner in enumerate(owners) if owner is None)
        owners[max(left, key=values[turn % HEIRS].__getitem__)] = turn % HEIRS
    return owners


def run(inputs: Inputs) -> Iterator[Row]:
    from negotiation.engine.dividing.shares import utilities
    from negotiation.engine.dividing.solving import divide

    for name, values in estates().items():
        seconds, division = timed(partial(divide, values), repeats=1)
        gap = "exact" if division.exact else f"within {division.gap:.4%}"
        pareto = "proved" if division.pareto_optimal else "not proved"
        ours, turns = (
            statistics.geometric_mean(utilities(values, owners))
            for owners in (division.owners, taking_turns(values))
        )
        task = f"{HEIRS} heirs, {GOODS} goods, {name}: {seconds:.2g} s, {gap}, Pareto {pareto}"
        yield Row(task, ours, "taking turns", turns, "points (geometric mean)")
