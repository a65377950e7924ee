"""The golfer's repeated meetings against those of chance, and the time that it takes."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Inputs, Row, timed

SIZES = ((100, 10, 5), (60, 10, 5), (96, 16, 6), (120, 12, 5), (1000, 100, 5), (1000, 10, 5))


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
