"""The folder that holds a site's database, secret key and uploads. Imports no Django."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from foundation.messages import InputError


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def for_real_use(cls, given: Path | None = None) -> "DataFolder":
        path = given or os.environ.get("CMAS_DATA") or platformdirs.user_data_path("cmas") / "site"
        return cls(_absolute(Path(path)))

    @classmethod
    def for_demo(cls, given: Path | None = None) -> "DataFolder":
        return cls(_absolute(given or platformdirs.user_data_path("cmas") / "demo"))

    @property
    def database(self) -> Path:
        return self.path / "cmas.sqlite3"

    @property
    def is_demo(self) -> bool:
        return self._demo_marker.exists()

    @property
    def restore_marker(self) -> Path:
        """Exists while the folder holds parts of two sites."""
        return self.path / "RESTORE-UNFINISHED"

    @property
    def restore_id_file(self) -> Path:
        """Holds a new random word after each restore."""
        return self.path / "restore-id"

    def restore_id(self) -> str:
        return self.restore_id_file.read_text() if self.restore_id_file.exists() else ""

    @property
    def _demo_marker(self) -> Path:
        return self.path / "DEMO"

    @property
    def _key_file(self) -> Path:
        return self.path / "secret-key"

    def claim(self, *, demo: bool) -> None:
        """Make the folder ready, and refuse one that holds the other kind of site."""
        try:
            if self.is_demo and not demo:
                raise InputError(
                    "%(path)s holds the demo, whose password everybody knows. "
                    "Choose another folder with --data.",
                    path=self.path,
                )
            if demo and not self.is_demo and (self.database.exists() or self._key_file.exists()):
                raise InputError(
                    "%(path)s holds a real site, so the demo will not use it. "
                    "Choose another folder with --data.",
                    path=self.path,
                )
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
            if demo:
                self._demo_marker.write_text("This folder holds made-up data from `cmas demo`.\n")
        except OSError as error:
            raise InputError(
                "Cannot write to the data folder %(path)s: %(cause)s.",
                path=self.path,
                cause=error.strerror,
            ) from error

    def secret_key(self) -> str:
        """The site's key, made on first use and readable by its owner alone."""
        if not self._key_file.exists():
            if self.database.exists():
                # Codes are hashed with the key, so a new one would silently void them all.
                raise InputError(
                    "%(path)s is missing, and no voting code works without it. "
                    "Put it back, or set CMAS_SECRET_KEY.",
                    path=self._key_file,
                )
            _write_once(self._key_file, secrets.token_urlsafe(50))
        return self._key_file.read_text().strip()

    def identity(self) -> str:
        """A random name that travels with the files, also through a backup."""
        file = self.path / "files" / "identity"
        if not file.exists():
            _write_once(file, secrets.token_hex(16))
        return file.read_text().strip()

    @property
    def is_on_postgresql(self) -> bool:
        return self._postgresql_marker.exists()

    def mark_as_on_postgresql(self) -> None:
        self._postgresql_marker.write_text("This site's database is the one in DATABASE_URL.\n")

    def check_still_on_sqlite(self) -> None:
        """Or a forgotten variable would serve an old site, whose used codes work again."""
        if self.is_on_postgresql:
            raise InputError(
                "The site in %(path)s keeps its database in PostgreSQL. Set DATABASE_URL.",
                path=self.path,
            )

    @property
    def _postgresql_marker(self) -> Path:
        return self.path / "POSTGRESQL"


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise InputError("%(path)s is in no known user's home folder.", path=path) from None


def _write_once(file: Path, line: str) -> None:
    """Of processes that start together, the first decides."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(line + "\n")
        draft.flush()
        os.fsync(draft.fileno())
    try:
        os.link(draft.name, file)
    except OSError:
        if not file.exists():  # Not every file system has hard links.
            Path(draft.name).replace(file)
    Path(draft.name).unlink(missing_ok=True)
