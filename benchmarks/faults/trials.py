"""Each fault, done to a site while the crowd is at work. Each says what it did."""

import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from random import Random

from django.db import Error, connection

from benchmarks.faults.crowd import TOO_LATE, TURNED_AWAY, Crowd
from benchmarks.faults.ledger import NOT_YET, Span
from benchmarks.faults.machines import Process, full
from benchmarks.faults.visitor import ADVICE
from elections.actions.phases import close_election
from foundation.jobs.models import Job
from studies.actions.exports import ask_for_export
from studies.models import Mode
from tests.prepared import CMAS, clean_environment
from tests.services import PostgreSQL, Redis
from tests.site_process import wait_for

AWAY_SECONDS = 4


@dataclass
class Trials:
    crowd: Crowd
    random: Random
    web: dict[int, Process]
    """By port."""
    supervisor: Process
    """The process that keeps the workers."""
    environment: dict[str, str]
    disk: Path
    backup_file: Path
    postgresql: PostgreSQL | None
    redis: Redis | None
    backup: Span = NOT_YET

    def kill(self, times: int) -> str:
        victims = ["web", "worker"] * (times // 2) + ["web"] * (times % 2)
        self.random.shuffle(victims)
        in_a_job = 0
        for victim in victims:
            pause, port = self.random.uniform(0.3, 1.5), self.random.choice(list(self.web))
            if victim == "web":
                time.sleep(pause)
                self.web[port].kill_and_start()
                self.wait_until_ready()
            else:
                in_a_job += self._start_a_job()
                time.sleep(pause / 5)
                self.supervisor.kill_workers()
        web, workers = victims.count("web"), victims.count("worker")
        return f"SIGKILL: web {web} times, worker {workers} ({in_a_job} just after a job began)"

    def restart_postgresql(self) -> str:
        assert self.postgresql
        for end in (self.postgresql.stop, self.postgresql.kill):
            self._start_a_job()
            end()
            time.sleep(AWAY_SECONDS)
            self._start_postgresql()
            time.sleep(2)
        self._require(self.crowd.met[ADVICE], "nobody met the restart")
        return "PostgreSQL stopped, then crashed"

    def take_redis_away(self) -> str:
        assert self.redis
        self.redis.kill()
        time.sleep(2 * AWAY_SECONDS)
        self._require(not self.crowd.met, "people noticed that Redis was away")
        self.redis.start()
        return "Redis killed, then started again"

    def fill_the_disk(self) -> str:
        self._start_a_job()
        with full(self.disk):
            # A database has room of its own to use up first.
            deadline = time.monotonic() + 90
            while not self.crowd.met[ADVICE] and time.monotonic() < deadline:
                time.sleep(0.1)
            time.sleep(AWAY_SECONDS)
        self._require(self.crowd.met[ADVICE], "nobody met the full disk")
        if self.postgresql:
            self._start_postgresql()
        return "Disk full, then freed"

    def back_up(self) -> str:
        start = time.monotonic()
        self._command("backup")
        self.backup = Span(start, time.monotonic())
        self._require(not self.crowd.met, "people noticed the backup")
        return "Backup"

    def restore(self) -> str:
        connection.close()
        self.crowd.restore = Span(time.monotonic(), inf)
        self._command("restore")
        self.crowd.restore = Span(self.crowd.restore.start, time.monotonic())
        self.wait_until_ready()
        return "Restore of that backup"

    def close_the_vote(self) -> str:
        town = self.crowd.town
        close_election(town.vote, town.owner, "A trial of closing during a rush.")
        ballots = town.vote.ballots.count()
        wait_for(lambda: self.crowd.met[TURNED_AWAY] >= 30)
        self._require(town.vote.ballots.count() == ballots, "a ballot came after the close")
        return f"Vote closed mid-rush, on {self.crowd.met[TOO_LATE]} open ballots"

    def wait_until_ready(self) -> None:
        for port, process in self.web.items():
            process.wait_until_serving(port)
        self.supervisor.wait_until_working()

    def _start_a_job(self) -> bool:
        """An export of the study. False if it did not begin soon: one may await its recovery."""
        study = self.crowd.town.study
        before = Job.objects.filter(state=Job.State.RUNNING).values_list("pk", "attempts")
        known = set(before)
        for mode in Mode:
            ask_for_export(study, mode, self.crowd.town.owner)
        deadline = time.monotonic() + 6
        while not (began := set(before.all()) - known) and time.monotonic() < deadline:
            time.sleep(0.05)
        return bool(began)

    def _start_postgresql(self) -> None:
        """As systemd would. With no room for its log, PostgreSQL stops by itself."""
        assert self.postgresql

        def is_up(server: PostgreSQL = self.postgresql) -> bool:
            if server.process.poll() is not None:
                server.start()
            return bool(server.answers())

        wait_for(is_up)
        with suppress(Error):
            connection.close()

    def _command(self, name: str) -> None:
        done = subprocess.run(
            [*CMAS, name, str(self.backup_file)],
            env=clean_environment(**self.environment),
            capture_output=True,
            text=True,
        )
        self._require(not done.returncode, f"`cmas {name}` failed: {done.stderr.strip()}")

    def _require(self, condition: object, otherwise: str) -> None:
        if not condition:
            self.crowd.faults.append(otherwise)
