"""A throwaway PostgreSQL and Redis. Each listens only on a socket in a private folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

_IS_ROOT = os.name == "posix" and os.geteuid() == 0
# PostgreSQL refuses to run as root.
UNPRIVILEGED = {"user": 65534, "group": 65534, "extra_groups": []} if _IS_ROOT else {}


def postgresql_programs():
    """The folder of `initdb`, which Debian keeps off the path, or None."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((p.parent for p in debian), key=lambda p: float(p.parent.name), default=None)


def new_database(*, migrated=False):
    """The URL of a database on the server of `pytest --postgresql`, with empty tables or none."""
    import psycopg

    name, url = f"site_{uuid4().hex}", os.environ["TEST_DATABASE_URL"]
    server, _, template = url.rpartition("/")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template if migrated else 'DEFAULT'}")
    return f"{server}/{name}"


def installed():
    return bool(postgresql_programs() and shutil.which("redis-server"))


class Service:
    """`stop()`, `kill()` and `start()` keep the address and the files."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, command, **identity):
        self.folder, self.log = folder, folder / "log"
        self._command, self._identity = command, identity
        self.process = None

    def answers(self):
        raise NotImplementedError

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self.folder, stdout=log, stderr=log, **self._identity
            )
        deadline = time.monotonic() + 120
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self._command[0]} did not start:\n{self.log.read_text()}")
            time.sleep(0.05)

    def stop(self, how=None):
        if self.process:
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(120)

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        self.start()


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # Ends open sessions rather than wait for them.

    @property
    def url(self):
        return self.url_of("cmas")

    def url_of(self, database):
        return f"postgresql://cmas@{quote(str(self.folder), safe='')}/{database}"

    def connect(self, database="cmas"):
        import psycopg

        return psycopg.connect(self.url_of(database), autocommit=True)

    def answers(self):
        import psycopg

        try:
            self.connect("postgres").close()
        except psycopg.OperationalError:
            return False
        return True

    def create(self, database):
        """The URL of a further, empty database."""
        with self.connect("postgres") as connection:
            connection.execute(f'CREATE DATABASE "{database}"')
        return self.url_of(database)

    def kill(self):
        """As in a crash: every process ends at once, and the next start replays the log."""
        self.stop(signal.SIGQUIT)


class Redis(Service):
    @property
    def url(self):
        return f"unix://{self.folder}/redis.sock"

    def answers(self):
        import redis

        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def _running(service):
    try:
        service.start()
        yield service
    finally:
        service.stop()


@contextmanager
def running_postgresql(*, durable=True, inside=None, **settings):
    """Its database `cmas` is empty, and sorts text by language as most real ones do.

    Without `durable` nothing waits for the disk. `inside` is a folder that any user can enter.
    """
    programs = postgresql_programs()
    if not durable:
        # Between tests autovacuum would find empty tables, and queries be planned for those.
        off = ("fsync", "synchronous_commit", "full_page_writes", "autovacuum")
        settings = dict.fromkeys(off, "off") | settings
    with tempfile.TemporaryDirectory(prefix="cmas-pg-", dir=inside) as name:
        folder = Path(name)
        if UNPRIVILEGED:
            os.chown(folder, UNPRIVILEGED["user"], UNPRIVILEGED["group"])
        create = [programs / "initdb", "data", "--username=cmas", "--auth=trust", "--no-sync"]
        create += ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        subprocess.run(create, cwd=folder, stdout=subprocess.DEVNULL, check=True, **UNPRIVILEGED)
        command = [programs / "postgres", "-D", "data", "-k", name, "--listen_addresses="]
        command += [f"--{setting}={value}" for setting, value in settings.items()]
        with _running(PostgreSQL(folder, command, **UNPRIVILEGED)) as server:
            server.create("cmas")
            yield server


@contextmanager
def running_redis():
    with tempfile.TemporaryDirectory(prefix="cmas-redis-") as name:
        command = [
            "redis-server",
            "--port",
            "0",
            "--unixsocket",
            f"{name}/redis.sock",
            "--save",
            "",
        ]
        with _running(Redis(Path(name), command)) as server:
            yield server
