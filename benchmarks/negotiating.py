"""Worker–boss pairs and large scenarios, beside listing every outcome."""

import tempfile
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.measuring import Inputs, Row, run_python, timed
from negotiation.engine import genius, pairs, solving
from negotiation.engine.scenario import Domain, Issue, Preferences

CMAS = ("-c", "from cmas_site.cli import main; main()")


def people(count: int) -> tuple[pairs.Floats, pairs.Floats]:
    """Points in fives and rising curves in tenths: as coarse as people's, so that ties occur."""
    chance = np.random.default_rng(0)
    weights = 5.0 * chance.multinomial(20, chance.dirichlet([2, 1, 1], count))
    return weights, np.sort(chance.integers(1, 11, (count, 3, 10))) / 10


def scenario(issues: int, opposed: bool) -> tuple[Preferences, Preferences]:
    """Ten levels an issue. Wholly opposed parties have every outcome on the frontier."""
    if opposed:
        a = Preferences(tuple(10**at for at in range(issues)), (tuple(range(10)),) * issues)
        return a, a.as_boss()
    chance = np.random.default_rng(0)
    a, b = (
        Preferences(chance.random(issues).tolist(), chance.integers(1, 100, (issues, 10)).tolist())
        for _party in range(2)
    )
    return a, b


def listed_nash(a: Preferences, b: Preferences, number: type = float) -> float:
    sides = [product(*([number(part) for part in issue] for issue in p.worth)) for p in (a, b)]
    return float(max(sum(mine) * sum(theirs) for mine, theirs in zip(*sides, strict=True)))


def run(inputs: Inputs) -> Iterator[Row]:
    thousand = "from benchmarks.negotiating import *; pairs.mean_nash(*people({}))"
    memory = [run_python("-c", thousand.format(count), repeats=1)[1] for count in (1300, 2)]
    yield Row("1,300 × 1,299 Nash solutions", memory[0], "the same, for 2 people", memory[1], "MB")

    weights, curves = people(2)
    worker, boss = (Preferences(w, c) for w, c in zip(weights, curves, strict=True))
    one_pair = timed(partial(listed_nash, worker, boss.as_boss()))[0]
    for count in (129, 1300):
        seconds = timed(partial(pairs.mean_nash, *people(count)), repeats=3)[0]
        task, peer = f"{count:,} × {count - 1:,} Nash solutions", "plain Python, from one pair"
        yield Row(task, seconds, peer, one_pair * count * (count - 1))

    for opposed, kind in ((False, "random parties"), (True, "all on the frontier")):
        a, b = scenario(6, opposed)
        listing, best = timed(partial(listed_nash, a, b), repeats=1)
        seconds, found = timed(partial(solving.solve, a, b), repeats=1)
        assert found.point
        assert abs(found.point.utilities[0] * found.point.utilities[1] - Fraction(best)) < 1e-12
        yield Row(f"A million outcomes, {kind}", seconds, "listing them in floats", listing)
        yield Row("… the whole command", _command(a, b), "listing them in floats", listing)

    small, large = (timed(partial(solving.solve, *scenario(n, False)))[0] for n in (6, 60))
    yield Row("60 issues of ten levels", large, "6 issues", small)


def _command(a: Preferences, b: Preferences) -> float:
    levels = tuple(map(str, range(10)))
    domain = Domain(tuple(Issue(f"Issue {at}", levels) for at in range(len(a.weights))))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{name}.xml") for name in ("domain", "a", "b")]
        files[0].write_bytes(genius.write_domain(domain))
        for file, party in zip(files[1:], (a, b), strict=True):
            file.write_bytes(genius.write_profile(party, domain))
        return run_python(*CMAS, "negotiate", "solve", *files, "--json", repeats=1)[0]
