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
from cmas_site.data_folder import DataFolder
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
        require_sqlite(folder)
        if not folder.database.exists():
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
                unshuffled_votes=_snapshot(folder, copy),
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
        if (folder.path / archive.FILES).exists():
            shutil.copytree(folder.path / archive.FILES, copy / archive.FILES, copy_function=_link)
        writers.execute("ROLLBACK")
        live.backup(snapshot)
        live.execute("ROLLBACK")
        if (verdict := snapshot.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise InputError("The database is damaged: %(cause)s.", cause=verdict)
    return titles


def _link(source: str, target: str) -> None:
    with suppress(FileNotFoundError):  # Its row had gone before the snapshot.
        try:
            os.link(source, target)
        except OSError:  # Not every file system has hard links.
            shutil.copyfile(source, target)


def given_key(folder: DataFolder) -> str:
    return "" if folder.is_demo else os.environ.get("CMAS_SECRET_KEY", "")


def require_sqlite(folder: DataFolder) -> None:
    if os.environ.get("DATABASE_URL") and not folder.is_demo:
        raise InputError("DATABASE_URL is set. Use that database's own tools for its backups.")


@contextmanager
def system_errors_explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise InputError("Cannot use the database: %(cause)s.", cause=error) from error
    except OSError as error:
        place, cause = error.filename or "the disk", error.strerror or error
        raise InputError("Cannot use %(place)s: %(cause)s.", place=place, cause=cause) from error
