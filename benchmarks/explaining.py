"""Explaining every loser under Equal Shares with add1u, in wall-clock seconds."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Inputs, Row, timed
from elections.engine.counting import count
from elections.engine.formats import read_path
from elections.engine.method import Method
from elections.engine.plain import plain_winners
from explanations.engine.votes.reasons import find_reasons
from explanations.engine.votes.what_if import FIGURES, for_each

PEER = "one plain recount"


def run(inputs: Inputs) -> Iterator[Row]:
    for city in ("Wieliczka 2023", "Warsaw 2026"):
        yield from _explain(city, inputs)


def _explain(city: str, inputs: Inputs) -> Iterator[Row]:
    file, once = read_path(inputs.city(city)), partial(timed, repeats=1, clock=time.perf_counter)
    profile, method = file.profile, Method("mes", budget=file.budget, completion="add1u")
    result = count(profile, method)
    plain_seconds, winners = once(partial(plain_winners, profile, method, 600))
    assert winners == set(result.winners)
    losers = [option.id for option in profile.options if option.id not in winners]

    seconds, _reasons = once(partial(find_reasons, profile, result))
    yield Row(
        f"Reasons for all {len(profile.options)} options: {city}", seconds, PEER, plain_seconds
    )
    for task, figures in (
        ("Extra voters and winning cost", FIGURES[:2]),
        ("Concentrating", FIGURES[2:]),
    ):
        seconds, found = once(partial(list, for_each(profile, method, losers, figures=figures)))
        assert not any(what_if.unfinished for what_if in found)
        yield Row(f"{task}, {len(losers)} losers: {city}", seconds, PEER, plain_seconds)
