"""Learning all 125 driving policies. The peer is the target of 10 minutes."""

from collections.abc import Iterator

from benchmarks.measuring import Inputs, Row, timed

ROUNDS, TARGET = 2400, 600.0


def run(inputs: Inputs | None) -> Iterator[Row]:
    from driving.engine.learning.training import train

    seconds, _ = timed(lambda: train(0, ROUNDS), repeats=1)
    yield Row("Learn 125 driving policies", seconds, "The target", TARGET)
