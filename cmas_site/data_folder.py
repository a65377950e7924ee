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
        return cls(Path(path).expanduser().absolute())

    @classmethod
    def for_demo(cls, given: Path | None = None) -> "DataFolder":
        return cls((given or platformdirs.user_data_path("cmas") / "demo").expanduser().absolute())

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
            self._write_key()
        return self._key_file.read_text().strip()

    def _write_key(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self._key_file)
