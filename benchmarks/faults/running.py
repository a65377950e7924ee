"""One site on one database, taken through every trial. Call it in a process of its own."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from benchmarks.faults.machines import Process, free_port, small_disk
from benchmarks.own_site import start_site
from tests.services import running_postgresql, running_redis
from tests.site_process import wait_for

if TYPE_CHECKING:
    from benchmarks.faults.trials import Trials

ROLL = 20_000
BALLOTS_BEFORE_A_FAULT = 50
SECONDS_AFTER_A_FAULT = 3
HEADER = (
    "| Fault | Ballots | Messages | Answers | No answer | Told to try again | Found |\n"
    "|---|--:|--:|--:|--:|--:|---|"
)


def run(database: str, seed: int, kills: int, only: list[str], log: Path) -> bool:
    """Prints the table. True if nothing was found."""
    with ExitStack() as stack:
        trials = _set_up(stack, database, seed, log)
        is_sound = True
        print(f"\n### {database}, seed {seed}\n\n{HEADER}", flush=True)
        for cells, faults in _rows(trials, kills, only):
            found = "; ".join(sorted(set(faults))) or "nothing"
            print("|", " | ".join([*cells, found]), "|", flush=True)
            is_sound &= not faults
        return is_sound


def _set_up(stack: ExitStack, database: str, seed: int, log: Path) -> "Trials":
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cmas-faults-")))
    scratch.chmod(0o755)  # PostgreSQL runs as another user.
    disk = stack.enter_context(small_disk(scratch / "disk"))
    environment, postgresql, redis = {"CMAS_DATA": str(disk / "site")}, None, None
    if database == "PostgreSQL":
        postgresql = stack.enter_context(running_postgresql(inside=disk))
        redis = stack.enter_context(running_redis())
        environment |= {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
    start_site(environment["CMAS_DATA"], environment.get("DATABASE_URL", ""))
    from benchmarks.faults.crowd import Crowd
    from benchmarks.faults.town import found_town
    from benchmarks.faults.trials import Trials

    def start(*arguments: str) -> Process:
        process = Process(list(arguments), environment, log)
        stack.callback(process.stop)
        return process

    town = found_town(ROLL)
    if postgresql:
        ports = [free_port(), free_port()]
        web = {port: start("serve", "--no-workers", "--port", str(port)) for port in ports}
        supervisor = start("work", "--url", f"http://127.0.0.1:{ports[0]}")
    else:
        supervisor = start("serve", "--port", str(port := free_port()))
        web = {port: supervisor}
    crowd, backup = Crowd(town, list(web), seed), scratch / "backup.zip"
    trials = Trials(
        crowd, Random(seed), web, supervisor, environment, disk, backup, postgresql, redis
    )
    trials.wait_until_ready()
    return trials


def _plan(trials: "Trials", kills: int) -> list[tuple[str, Callable[[], str]]]:
    plan: list[tuple[str, Callable[[], str]]] = [("kill", partial(trials.kill, kills))]
    if trials.postgresql:
        plan += [("database", trials.restart_postgresql), ("redis", trials.take_redis_away)]
    return [
        *plan,
        ("disk", trials.fill_the_disk),
        ("backup", trials.back_up),
        ("backup", trials.restore),
        ("close", trials.close_the_vote),
    ]


def _rows(trials: "Trials", kills: int, only: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    from benchmarks.faults import controls, ledger
    from benchmarks.faults.visitor import ADVICE, SILENCE
    from foundation.jobs.models import Job

    crowd, book, blank = trials.crowd, trials.crowd.ledger, [""] * 5
    for name, trial in _plan(trials, kills):
        if name not in only:
            continue
        if name == "disk" and not trials.disk.is_mount():
            yield ["Disk full", *blank], ["not run: mounting a small disk needs root"]
            continue
        before = book.count()
        with crowd.at_work():
            crowd.wait_for_ballots(BALLOTS_BEFORE_A_FAULT)
            done = trial()
            time.sleep(SECONDS_AFTER_A_FAULT)
        new = book.count() - before
        if trial == trials.restore:
            done += f", which undid {book.rewind(trials.backup, crowd.restore):,} records"
        numbers = [new[kind] for kind in (ledger.BALLOT, ledger.MESSAGE, ledger.ANSWER)]
        faults = crowd.faults + book.faults() + ledger.faults_in_the_box()
        faults += [] if all(numbers) else ["there was no load"]
        numbers += [crowd.met[SILENCE], crowd.met[ADVICE]]
        yield [done, *(f"{number:,}" for number in numbers)], faults

    with suppress(AssertionError):  # The check names any job that is left.
        wait_for(lambda: not Job.objects.filter(state__in=Job.UNFINISHED).exists(), 300)
    jobs = list(Job.objects.all())
    failed, again = sum(it.failed for it in jobs), sum(it.attempts > 1 for it in jobs)
    faults = ledger.faults_in_jobs()
    if "close" in only:
        faults += ledger.faults_in_the_count(book, crowd.town.vote)
    yield [f"{len(jobs)} jobs: {again} ran again, {failed} failed with a reason", *blank], faults
    yield [f"Controls: {len(controls.DAMAGE)} kinds of damage", *blank], controls.unnoticed(book)
