"""A real `cmas demo` or `cmas serve` process on a free loopback port."""

import os
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from uuid import uuid4

from django.conf import settings
from django.db import connection, connections
from django.test import override_settings

from cmas_site.data_folder import DataFolder
from tests.prepared import CMAS, clean_environment, empty_database

fetch = build_opener(ProxyHandler({})).open


def cmas(*arguments, **environment):
    return subprocess.run(
        [*CMAS, *map(str, arguments)],
        env=clean_environment(**environment),
        capture_output=True,
        text=True,
        timeout=120,
    )


def succeed(*arguments, **environment):
    result = cmas(*arguments, **environment)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "cmas.sqlite3", timeout=30)) as database, database:
        return database.execute(statement).fetchall()


def sharing_the_test_database():
    """Variables that make a site see what this process commits."""
    name = connection.settings_dict["NAME"]
    server = os.environ.get("TEST_DATABASE_URL", "sqlite:///").rpartition("/")[0]
    return {"DATABASE_URL": f"{server}/{name}", "CMAS_SECRET_KEY": settings.SECRET_KEY}


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}"
        time.sleep(0.1)
    return result


@dataclass
class Site:
    process: subprocess.Popen
    data: Path
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        return re.search(r"http://127\.0\.0\.1:\d+", self.output)[0]

    @property
    def email(self):
        return re.search(r"Email: +(\S+)", self.output)[1]

    @property
    def password(self):
        return re.search(r"Password: +(\S+)", self.output)[1]

    @property
    def setup_link(self):
        return re.search(r"\S+/set-up/\S+", self.output)[0]

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


def prepare(data, *, demo):
    """A new key, and tables with nothing in them."""
    folder = DataFolder(data)
    folder.claim(demo=demo)
    folder.secret_key()
    shutil.copyfile(empty_database(), folder.database)
    folder.database.chmod(0o600)


@contextmanager
def starting_site(command, data, *arguments, **environment):
    log = data.with_suffix(f".{uuid4().hex}.log")  # Several processes may share a folder.
    port = [] if command == "work" else ["--port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*CMAS, command, *port, "--data", str(data), *arguments],
            env=clean_environment(**environment),
            stdout=output,
            stderr=output,
        )
    site = Site(process, data, log)
    try:
        yield site
    finally:
        try:
            site.stop()
        finally:
            process.kill()


@contextmanager
def running_site(command, data, *arguments, from_nothing=False, **environment):
    if not from_nothing and not data.exists():
        prepare(data, demo=command == "demo")
    with starting_site(command, data, *arguments, **environment) as site:
        wait_for(lambda: "Ctrl+C" in site.output or site.process.poll() is not None, 300)
        assert site.process.poll() is None, site.output
        if command != "work":
            fetch(f"{site.url}/healthz", timeout=60).close()
        yield site


@contextmanager
def acting_on(site, django_db_blocker):
    """This thread writes to the site's SQLite database, and leaves jobs to the site's workers."""
    own = connections["default"]
    theirs = own.copy()
    theirs.settings_dict["NAME"] = DataFolder(site.data).database
    tasks = {"default": settings.TASKS["default"] | {"BACKEND": "django_tasks_db.DatabaseBackend"}}
    with django_db_blocker.unblock(), override_settings(TASKS=tasks), closing(theirs):
        connections["default"] = theirs
        try:
            yield
        finally:
            connections["default"] = own
