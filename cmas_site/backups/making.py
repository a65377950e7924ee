"""Copy a site while it runs."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from cmas_site import folder_locks
from cmas_site.backups import archive
from cmas_site.backups.rows import copy_rows
from cmas_site.data_folder import DataFolder
from cmas_site.database_settings import is_postgresql
from foundation.messages import InputError

# Plain SQL, so that a site can be backed up after an upgrade and before its migration.
_UNSHUFFLED_VOTES = """
    SELECT title FROM elections_election AS vote
    WHERE phase IN ('open', 'paused') OR phase = 'closed' AND NOT uploaded AND NOT EXISTS (
        SELECT 1 FROM elections_result AS result
        JOIN elections_contest AS contest ON contest.id = result.contest_id
        WHERE contest.election_id = vote.id
    )
"""


def back_up(folder: DataFolder, file: Path) -> archive.Manifest:
    with system_errors_explained():
        url = postgresql_url(folder)
        if not (folder.path.is_dir() if url else folder.database.exists()):
            raise InputError("%(path)s holds no site. Name one with --data.", path=folder.path)
        _check_target(file)
        _clear_leftovers(folder)
        with (
            folder_locks.using(folder),
            tempfile.TemporaryDirectory(prefix=".backup-", dir=folder.path) as scratch,
        ):
            copy = Path(scratch)
            (copy / archive.KEY).write_text(given_key(folder) or folder.secret_key())
            manifest = archive.Manifest(
                format="cmas-backup",
                version=archive.VERSION,
                made_at=datetime.now(UTC).replace(microsecond=0),
                demo=folder.is_demo,
                unshuffled_votes=_snapshot_postgresql(url, folder, copy)
                if url
                else _snapshot(folder, copy),
                sha256={},
            )
            archive.write(copy, manifest, file)
    return manifest


def _clear_leftovers(folder: DataFolder) -> None:
    """A killed backup or restore leaves a copy of the database behind."""
    for scratch in [*folder.path.glob(".backup-*"), *folder.path.glob(".restore-*")]:
        if scratch.stat().st_mtime < time.time() - 3600 * 12:
            shutil.rmtree(scratch, ignore_errors=True)


def _check_target(file: Path) -> None:
    if not file.parent.is_dir():
        raise InputError("There is no folder %(path)s to write to.", path=file.parent)
    if file.exists():
        with suppress(InputError):
            if file.is_file() and (not file.stat().st_size or archive.read_manifest(file)):
                return
        raise InputError("%(file)s is not a backup, so it was not replaced.", file=file)


def _snapshot(folder: DataFolder, copy: Path) -> list[str]:
    """The database and its files as they were at one moment, and the votes under way then."""
    with (
        closing(sqlite3.connect(folder.database, timeout=30, isolation_level=None)) as live,
        closing(sqlite3.connect(folder.database, timeout=30, isolation_level=None)) as writers,
        closing(sqlite3.connect(copy / archive.DATABASE)) as snapshot,
    ):
        # Writers wait only while the files are linked, so that none loses its row meanwhile.
        writers.execute("BEGIN IMMEDIATE")
        live.execute("BEGIN")
        titles = [title for (title,) in live.execute(_UNSHUFFLED_VOTES)]
        _link_files(folder, copy)
        writers.execute("ROLLBACK")
        live.backup(snapshot)
        live.execute("ROLLBACK")
        if (verdict := snapshot.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise InputError("The database is damaged: %(cause)s.", cause=verdict)
    return titles


def _snapshot_postgresql(url: str, folder: DataFolder, copy: Path) -> list[str]:
    """As an SQLite file, so that a backup restores to either database."""
    from cmas_site import joining
    from cmas_site.backups import postgresql

    with postgresql.beside_sqlite(url, DataFolder(copy)) as (sqlite, server):
        postgresql.require_this_version(server)
        joining.pair(folder, server.alias)
        postgresql.migrate(sqlite)
        with postgresql.one_moment(server, meanwhile=lambda: _link_files(folder, copy)) as cursor:
            titles = [title for (title,) in cursor.execute(_UNSHUFFLED_VOTES)]
            copy_rows(server, sqlite)
    return titles


def _link_files(folder: DataFolder, copy: Path) -> None:
    if (folder.path / archive.FILES).exists():
        shutil.copytree(folder.path / archive.FILES, copy / archive.FILES, copy_function=_link)


def _link(source: str, target: str) -> None:
    with suppress(FileNotFoundError):  # Its row had gone before the snapshot.
        try:
            os.link(source, target)
        except OSError:  # Not every file system has hard links.
            shutil.copyfile(source, target)


def given_key(folder: DataFolder) -> str:
    return "" if folder.is_demo else os.environ.get("CMAS_SECRET_KEY", "")


def postgresql_url(folder: DataFolder) -> str:
    """Empty for a site whose database is in its folder."""
    url = "" if folder.is_demo else os.environ.get("DATABASE_URL", "")
    if not url:
        folder.check_still_on_sqlite()
    elif not is_postgresql(url):
        raise InputError("DATABASE_URL names an SQLite file. Use SQLite's own tools for it.")
    return url


@contextmanager
def system_errors_explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise InputError("Cannot use the database: %(cause)s.", cause=error) from error
    except OSError as error:
        place, cause = error.filename or "the disk", error.strerror or error
        raise InputError("Cannot use %(place)s: %(cause)s.", place=place, cause=cause) from error
