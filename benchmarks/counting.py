"""The count alone, in CPU seconds. A row appears only if the peer found the same answer."""

import json
import random
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

from abcvoting import abcrules, preferences, scores
from pabutools.election import Cost_Sat, parse_pabulib
from pabutools.rules import method_of_equal_shares

from benchmarks.measuring import Inputs, Row, timed
from elections.engine.counting import checked_rule, count
from elections.engine.formats import read_path
from elections.engine.method import Method
from elections.engine.plain import plain_winners
from elections.engine.profile import Profile
from elections.engine.result import Count


def run(inputs: Inputs) -> Iterator[Row]:
    for city in ("Łódź 2022", "Warsaw 2026"):
        if inputs.calculator:
            yield _against_calculator(city, inputs.city(city), inputs.calculator)
        yield _against_pabutools(city, inputs.city(city))
    yield _against_plain("Warsaw 2026", inputs.city("Warsaw 2026"))
    yield _small_units(inputs.city("Warsaw 2026"))
    yield _against_abcvoting()


def _ours(profile: Profile, method: Method) -> tuple[float, Count]:
    checked_rule(profile, method).load()
    # A fresh profile each time, so that nothing it has cached is left out of the timing.
    return timed(lambda: count(Profile(profile.options, profile.ballots), method))


def _against_calculator(city: str, path: Path, calculator: Path) -> Row:
    file = read_path(path)
    seconds, ours = _ours(file.profile, Method("mes", budget=file.budget, stop_early=True))
    command = ["node", Path(__file__).with_name("calculator.cjs"), calculator, path]
    theirs = json.loads(subprocess.check_output(command))
    assert set(theirs["winners"]) == set(ours.winners)
    task = f"Equal Shares, add1u, early stop: {city}"
    return Row(task, seconds, "equalshares.net, floats", theirs["seconds"])


def _against_pabutools(city: str, path: Path) -> Row:
    file = read_path(path)
    seconds, ours = _ours(file.profile, Method("mes", budget=file.budget, completion="none"))
    instance, ballots = parse_pabulib(str(path))
    peer = partial(method_of_equal_shares, instance, ballots.as_multiprofile(), sat_class=Cost_Sat)
    peer_seconds, theirs = timed(peer, repeats=1)
    assert {project.name for project in theirs} == set(ours.winners)
    return Row(f"Equal Shares, one run: {city}", seconds, "pabutools", peer_seconds)


def _against_plain(city: str, path: Path) -> Row:
    file = read_path(path)
    method = Method("mes", budget=file.budget, completion="add1")
    seconds, ours = _ours(file.profile, method)
    peer_seconds, theirs = timed(partial(plain_winners, file.profile, method, 600), repeats=1)
    assert theirs == set(ours.winners)
    return Row(f"Equal Shares, add1: {city}", seconds, "our plain version", peer_seconds)


def _small_units(path: Path) -> Row:
    """A currency like the forint, in which add1 takes tens of thousands of steps."""
    file = read_path(path)
    method = Method("mes", budget=file.budget, completion="add1")
    usual_seconds, usual = _ours(file.profile, method)
    assert file.budget is not None
    assert usual.share is not None
    seconds, _result = _ours(file.profile, replace(method, step=Fraction(1, 400)))
    steps = int(usual.share - file.budget / file.profile.voters)
    task = f"Equal Shares, add1: Warsaw 2026 in about {400 * steps:,} steps"
    return Row(task, seconds, f"the same in {steps} steps", usual_seconds)


def _against_abcvoting(voters: int = 500, candidates: int = 20, seats: int = 5) -> Row:
    ours = theirs = 0.0
    for seed in range(3):
        chance = random.Random(seed)
        ballots = [[c for c in range(candidates) if chance.random() < 0.3] for _ in range(voters)]
        profile = Profile.of(map(str, range(candidates)), [map(str, b) for b in ballots])
        seconds, result = _ours(profile, Method("pav", seats=seats))
        peer_profile = preferences.Profile(candidates)
        peer_profile.add_voters(ballots)
        peer = partial(abcrules.compute_pav, peer_profile, seats, "pulp-highs", resolute=True)
        peer_seconds, [committee] = timed(peer, repeats=1)
        assert scores.thiele_score("pav", peer_profile, committee) == result.score
        ours, theirs = ours + seconds / 3, theirs + peer_seconds / 3
    task = f"Exact PAV: {voters} voters, {candidates} candidates, {seats} seats"
    return Row(task, ours, "abcvoting with HiGHS", theirs)
