"""Put a backup in place of a site, which may be running."""

import os
import secrets
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from cmas_site import folder_locks
from cmas_site.backups import archive
from cmas_site.backups.making import given_key, postgresql_url, system_errors_explained
from cmas_site.backups.rows import copy_rows
from cmas_site.data_folder import DataFolder
from foundation.messages import InputError

_DATABASE_FILES = [archive.DATABASE + suffix for suffix in ("", "-wal", "-shm")]
_PARTS = [*_DATABASE_FILES, archive.KEY, archive.FILES]


def restore(folder: DataFolder, file: Path) -> tuple[archive.Manifest, Path | None]:
    """The manifest, and the folder that now holds whatever was replaced."""
    os.umask(0o077)
    with system_errors_explained():
        manifest = archive.read_manifest(file)
        url = postgresql_url(folder)
        _check_kind(folder, file, manifest)
        if url and manifest.demo:
            raise InputError("%(file)s is the demo, which never uses DATABASE_URL.", file=file)
        folder.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=folder.path) as scratch:
            staged = DataFolder(Path(scratch))
            staged.claim(demo=manifest.demo)
            archive.unpack(file, manifest, staged.path)
            if given_key(staged) not in ("", staged.secret_key()):
                raise InputError(
                    "CMAS_SECRET_KEY is not the key in %(file)s, so no voting code would work. "
                    "Unset it, here and for the server.",
                    file=file,
                )
            _check_database(staged, file)
            _prepare(staged, file, manifest)
            if url:
                return manifest, _swap_on_postgresql(url, folder, staged)
            with folder_locks.alone_in(folder):
                return manifest, _swap(folder, staged)


def _check_kind(folder: DataFolder, file: Path, manifest: archive.Manifest) -> None:
    if (folder.is_demo or folder.database.exists()) and folder.is_demo != manifest.demo:
        raise InputError(
            "Only one of %(file)s and %(path)s is the demo, whose password everybody knows. "
            "Choose another folder with --data.",
            file=file,
            path=folder.path,
        )


def _check_database(staged: DataFolder, file: Path) -> None:
    try:
        with closing(sqlite3.connect(staged.database)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check").fetchone()
            database.execute("SELECT 1 FROM django_migrations, access_organisation LIMIT 1")
    except sqlite3.Error as error:
        raise archive.damaged(file, error) from error
    if verdict != "ok":
        raise archive.damaged(file, verdict)


def _prepare(staged: DataFolder, file: Path, manifest: archive.Manifest) -> None:
    """Bring the copy up to this version and log the restore, so that a failure costs nothing."""
    from cmas_site.starting import set_up_django

    os.environ.pop("DATABASE_URL", None)  # The copy is an SQLite file, wherever it is going.
    set_up_django(staged)
    from django.db import Error, connection
    from django.db.migrations.loader import MigrationLoader

    from elections.actions.restores import announce_restore
    from foundation import schema
    from foundation.access import audit
    from foundation.access.models import Organisation

    try:
        loader = MigrationLoader(connection)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise archive.too_new(file)
        schema.migrate(connection)
        for organisation in Organisation.objects.all():
            made = f"{manifest.made_at.astimezone(organisation.zone):%Y-%m-%d %H:%M %Z}"
            audit.record(organisation, None, "site.restored", organisation, made=made)
            announce_restore(organisation, made)
    except Error as error:
        raise archive.damaged(file, error) from error
    finally:
        connection.close()


def _swap(folder: DataFolder, staged: DataFolder) -> Path | None:
    """Renames only, so it is quick, and works even when the present database is unreadable."""
    folder.restore_marker.touch()
    has_site = any((folder.path / name).exists() for name in _PARTS)
    safety = _new_safety(folder) if has_site else None
    _exchange(_PARTS, folder, staged, safety)
    return safety


def _swap_on_postgresql(url: str, folder: DataFolder, staged: DataFolder) -> Path:
    """What is replaced is kept as an SQLite site. The rows change in one transaction."""
    from cmas_site.backups import postgresql

    with postgresql.beside_sqlite(url, staged) as (sqlite, server), folder_locks.alone_in(folder):
        postgresql.migrate(server)
        safety = _new_safety(folder)
        shutil.copyfile(staged.database, safety / archive.DATABASE)  # For its tables.
        with postgresql.further("", safety / archive.DATABASE) as replaced:
            copy_rows(server, replaced)
        was_unfinished = folder.restore_marker.exists()
        folder.restore_marker.touch()
        try:
            copy_rows(sqlite, server)
        except InputError:  # It was refused before the commit.
            shutil.rmtree(safety)
            if not was_unfinished:
                folder.restore_marker.unlink()
            raise
        postgresql.pair_afresh(server, staged)
        folder.mark_as_on_postgresql()
        _exchange([archive.KEY, archive.FILES], folder, staged, safety)
    return safety


def _new_safety(folder: DataFolder) -> Path:
    prefix = f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    safety = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
    DataFolder(safety).claim(demo=folder.is_demo)
    return safety


def _exchange(
    parts: list[str], folder: DataFolder, staged: DataFolder, safety: Path | None
) -> None:
    for name in parts:
        if safety and (folder.path / name).exists():
            (folder.path / name).rename(safety / name)
    folder.claim(demo=staged.is_demo)
    for name in parts:
        if (staged.path / name).exists():
            (staged.path / name).rename(folder.path / name)
    folder.restore_id_file.write_text(secrets.token_hex(6))
    folder.restore_marker.unlink()
