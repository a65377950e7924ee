"""The golfer's repeated meetings against those of chance, and how seating by traits grows."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Inputs, Row, timed

SIZES = ((100, 10, 5), (60, 10, 5), (96, 16, 6), (120, 12, 5), (1000, 100, 5), (1000, 10, 5))
VALUES = (18, 2, 5, 4, 3, 3)
ROOM = 10
"""Rooms of 8 would give 1,000 people a finite plane, and so no search."""


def run(inputs: Inputs) -> Iterator[Row]:
    from deliberation.engine.groupings import repeats, schedule

    schedule(12, 2, 2, "golfer", 0, effort=0.01)  # Load the compiled search.
    for size in SIZES:
        seconds, seated = timed(partial(schedule, *size, "golfer", 0), repeats=1)
        name = "{:,} people, {} groups, {} rounds".format(*size)
        ours, chance = repeats(seated), repeats(schedule(*size, "iterative-random", 0))
        # A ratio needs a figure above 0, so compare the pairs that meet at all.
        meetings = sum(len(group) * (len(group) - 1) // 2 for each in seated for group in each)
        task = f"{name}: {ours:,} repeats against {chance:,}, in {seconds:.2g} s"
        yield Row(
            task,
            meetings / (meetings - ours),
            "drawn by lot",
            meetings / (meetings - chance),
            "meetings a pair",
        )
    yield from _by_traits()


def _by_traits() -> Iterator[Row]:
    import numpy as np

    from deliberation.engine.groupings import schedule

    for strategy, rounds, columns in (("heterogeneous", 1, 6), ("golfer", 5, 3)):
        seconds = []
        for people in (1000, 10_000):
            lots = np.random.default_rng(0)
            traits = [lots.integers(values, size=people) for values in VALUES[:columns]]
            listed = [column.tolist() for column in traits]
            took, seated = timed(
                partial(schedule, people, people // ROOM, rounds, strategy, 0, listed), 3
            )
            seconds.append(took)
        gap = max(
            np.ptp(
                [np.bincount(column[group], minlength=max(VALUES)) for group in groups], axis=0
            ).max()
            for groups in seated
            for column in traits
        )
        task = f"{strategy}, {columns} columns, 10,000 people: counts differ by at most {gap}"
        yield Row(task, seconds[1], "ten times 1,000", 10 * seconds[0])
