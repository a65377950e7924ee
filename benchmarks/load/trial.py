"""One database and one size of roll, from an empty folder to the figures."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.load.processes import Servers, cpu_seconds, serving, wait_until_idle
from benchmarks.load.rush import Crowd
from benchmarks.own_site import start_site

ROUNDS = 3
"""Casts and bare inserts take turns, so that a slow spell of the machine falls on both."""


@dataclass(frozen=True)
class Plan:
    database: str
    people: int
    options: int
    journeys: int
    clients: int
    servers: int

    @property
    def warming_up(self) -> int:
        return min(self.journeys, 200)

    @property
    def casts_a_round(self) -> int:
        return math.ceil(self.journeys / 5)

    @property
    def voters_needed(self) -> int:
        return self.warming_up + self.journeys + ROUNDS * self.casts_a_round


@dataclass
class Figures:
    """Times are in seconds. CPU is for one journey, cast or insert."""

    rate: float
    median_wait: float
    long_wait: float
    longest_wait: float
    web_cpu: float
    database_cpu: float
    client_cpu: float
    cast_cpu: float
    bare_cpu: float
    errors: dict[str, int]
    faults: list[str]


def run(plan: Plan) -> Figures:
    """It sets Django up, so each trial needs a process of its own."""
    with ExitStack() as stack:
        url, database = "", []
        if plan.database == "postgresql":
            from tests.services import running_postgresql

            postgresql = stack.enter_context(running_postgresql())
            url, database = postgresql.url, [postgresql.process.pid]
        start_site(stack.enter_context(TemporaryDirectory()), url)
        from benchmarks.load import city

        voters = plan.voters_needed
        election = city.open_vote(voters, plan.options, others=plan.people - voters)
        drawn = Random(1).sample(range(voters), voters)
        codes = iter([city.code_of(election, person) for person in drawn])

        serve = ["cmas_site", "serve", "--port", "0"]
        site = stack.enter_context(
            serving([serve] + [[*serve, "--no-workers"]] * (plan.servers - 1))
        )
        crowd = Crowd(site.ports, plan.clients, city.MOST_CHOICES)
        crowd.vote(islice(codes, plan.warming_up))
        wait_until_idle(site.pids + database)

        before, done = _clocks(site, database), len(crowd.cast)
        waits = crowd.vote(islice(codes, plan.journeys))
        spent = [now - then for now, then in zip(_clocks(site, database), before, strict=True)]
        if not (done := len(crowd.cast) - done):
            raise SystemExit(f"No journey reached its receipt: {dict(crowd.errors)}")
        cast_cpu, bare_cpu = _cast_and_bare(plan, crowd, site, database, codes)
        return Figures(
            rate=done / spent[0],
            median_wait=statistics.median(waits),
            long_wait=statistics.quantiles(waits, n=20)[-1],
            longest_wait=max(waits),
            web_cpu=spent[1] / done,
            database_cpu=spent[2] / done,
            client_cpu=spent[3] / done,
            cast_cpu=cast_cpu,
            bare_cpu=bare_cpu,
            errors=dict(crowd.errors),
            faults=city.faults_in_the_box(election, crowd.cast),
        )


def _clocks(site: Servers, database: list[int]) -> list[float]:
    return [time.perf_counter(), cpu_seconds(site.pids), cpu_seconds(database), time.process_time()]


def _cast_and_bare(
    plan: Plan, crowd: Crowd, site: Servers, database: list[int], codes: Iterator[str]
) -> tuple[float, float]:
    casts = inserts = 0.0
    each = plan.casts_a_round
    with serving([["benchmarks.load.bare"]] * len(site.ports)) as bare:
        others = Crowd(bare.ports, crowd.clients, 0, errors=crowd.errors)
        others.insert_rows(plan.warming_up)
        for _round in range(ROUNDS):
            waiting = crowd.fill_in(islice(codes, each))
            casts += _cpu_of(partial(crowd.send, waiting), site.pids + database)
            inserts += _cpu_of(partial(others.insert_rows, each), bare.pids + database)
            crowd.read_receipts(waiting)
    return casts / (ROUNDS * each), inserts / (ROUNDS * each)


def _cpu_of(work: Callable[[], None], pids: list[int]) -> float:
    before = cpu_seconds(pids)
    work()
    return cpu_seconds(pids) - before
