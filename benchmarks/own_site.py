"""A site on a database of its own, whatever the environment names."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


def open_site(folder: str, database_url: str = "") -> None:
    import django  # Here, so that a peer's process does not pay for it.

    for name in ("CMAS_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ["DATABASE_URL"] = database_url
    os.environ |= {"CMAS_DATA": folder, "DJANGO_SETTINGS_MODULE": "cmas_site.settings"}
    django.setup()


def start_site(folder: str, database_url: str = "") -> None:
    """A new one, with a town and its owner."""
    open_site(folder, database_url)
    from django.core.management import call_command

    from foundation.access.actions import create_organisation
    from foundation.access.models import User

    call_command("migrate", verbosity=0)
    owner = User.objects.create(email="owner@example.org")
    create_organisation(owner, name="Town", timezone="UTC", currency="EUR")


@contextmanager
def another_writer(path: Path) -> Iterator[list[float]]:
    """Asks for the write lock twenty times a second, as a voter in another vote would."""
    waits, done = [0.0], threading.Event()

    def write() -> None:
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
            while not done.wait(0.05):
                started = time.perf_counter()
                database.execute("BEGIN IMMEDIATE")
                waits.append(time.perf_counter() - started)
                database.execute("COMMIT")

    (writer := threading.Thread(target=write)).start()
    try:
        yield waits
    finally:
        done.set()
        writer.join()
