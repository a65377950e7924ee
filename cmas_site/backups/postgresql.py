"""For commands that copy: Django's own database is an SQLite file, with PostgreSQL beside it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import Error, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.utils import CursorWrapper
from django.db.migrations.loader import MigrationLoader

from cmas_site import joining
from cmas_site.data_folder import DataFolder
from cmas_site.database_settings import database_settings
from cmas_site.starting import set_up_django
from foundation import schema
from foundation.database import Lock
from foundation.messages import InputError


@contextmanager
def beside_sqlite(url: str, folder: DataFolder) -> Iterator[tuple[Database, Database]]:
    os.environ.pop("DATABASE_URL", None)
    set_up_django(folder)
    try:
        with further(url, Path()) as server:
            yield connections["default"], server
    except Error as error:
        cause = str(error).partition("\n")[0]  # Further lines can quote a row.
        raise InputError("Cannot use the database: %(cause)s.", cause=cause) from error
    finally:
        connections["default"].close()


@contextmanager
def further(url: str, file: Path) -> Iterator[Database]:
    alias = f"further-{len(connections.settings)}"
    given = {"default": database_settings(url, file)}
    connections.settings[alias] = connections.configure_settings(given)["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def migrate(database: Database) -> None:
    loader = MigrationLoader(database)
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise InputError("The database is that of a newer CMAS. Upgrade this one first.")
    schema.migrate(database)


def require_this_version(server: Database) -> None:
    loader = MigrationLoader(server)
    if not loader.applied_migrations:
        raise InputError("The database in DATABASE_URL holds no site.")
    if loader.applied_migrations.keys() != loader.disk_migrations.keys():
        raise InputError(
            "The database is that of another version of CMAS. Back it up with that version, "
            "or with pg_dump."
        )


def pair_afresh(server: Database, folder: DataFolder) -> None:
    """The rows may have come with the pairing of an earlier key."""
    from foundation.files.models import Pairing

    Pairing.objects.using(server.alias).all().delete()
    joining.pair(folder, server.alias)


@contextmanager
def one_moment(server: Database, meanwhile: Callable[[], None]) -> Iterator[CursorWrapper]:
    """Reads see one moment. Writers wait only for `meanwhile`, which sees the same one."""
    with server.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_lock({Lock.WRITING:d})")
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT 1")  # The first read fixes the moment.
        meanwhile()
        cursor.execute(f"SELECT pg_advisory_unlock({Lock.WRITING:d})")
        yield cursor
        cursor.execute("ROLLBACK")
