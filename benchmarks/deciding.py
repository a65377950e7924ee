"""Recurring decisions for 10,000 voters, against the same rules in floats alone."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from benchmarks.measuring import Inputs, Row, timed

if TYPE_CHECKING:
    from elections.engine.sequential import Round

VOTERS, ROUNDS, ALTERNATIVES = 10_000, 1_000, 10


def series(kind: str, voters: int = VOTERS, rounds: int = ROUNDS) -> "list[Round]":
    import numpy as np

    from elections.engine.sequential import Round

    lot = np.random.default_rng(0)
    names, people = tuple(map(str, range(ALTERNATIVES))), tuple(map(str, range(voters)))
    blocs = np.arange(voters) % ALTERNATIVES == np.arange(ALTERNATIVES)[:, None]
    made = []
    for _ in range(rounds):
        approves = blocs if kind == "equal blocs" else lot.random(blocs.shape) < 0.3
        if kind == "twin alternatives":
            approves[1::2] = approves[::2]
        made.append(Round(names, people, approves))
    return made


def in_floats(rounds: "list[Round]", rule: str) -> list[str]:
    """With no care for close calls, and no steps to explain."""
    import numpy as np

    voters, winners = len(rounds[0].voters), []
    loads, weights = np.zeros(voters), np.ones(voters)
    for round_ in rounds:
        if rule == "phragmen":
            ordered = [np.sort(loads[row]) for row in round_.approves]
            levels = [((1 + x.cumsum()) / np.arange(1, len(x) + 1)).min() for x in ordered]
            winner = int(np.argmin(levels))
            loads = np.maximum(loads, levels[winner] * round_.approves[winner])
        else:
            winner = int((round_.approves @ np.maximum(weights, 0)).argmax())
        if rule == "consensus":
            paying = round_.approves[winner] & (weights > 0)
            weights += 1 - paying * voters / paying.sum()
        winners.append(round_.alternatives[winner])
    return winners


def run(inputs: Inputs) -> Iterator[Row]:
    from elections.engine.sequential import decide

    for kind in ("random approvals", "equal blocs", "twin alternatives"):
        rounds = series(kind)
        for rule in ("majority", "phragmen", "consensus"):
            ours, decisions = timed(partial(decide, rounds, rule, accounts=False), repeats=1)
            theirs, winners = timed(partial(in_floats, rounds, rule), repeats=1)
            differ = sum(a != b for a, b in zip(decisions.winners, winners, strict=True))
            close = sum(step.close_call for step in decisions.steps)
            task = f"{rule}, {kind}: {close} close calls"
            yield Row(task, ours, f"floats alone, {differ} rounds differ", theirs)
