"""The tables that an experiment runs on: within limits, and known by their digests."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from foundation.messages import InputError, _
from foundation.tables.text import excerpt, read_file
from lab.engine.model import Files, Model
from lab.engine.tables import is_table, naming

MOST_FILES = 40
MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class Data:
    value: Any
    """What the model made of them."""
    digests: Mapping[str, str]
    """The SHA-256 of each file that it read."""


def read_data(model: Model[Any, Any], files: Files) -> Data:
    watched = _Watched(files)
    value = model.read(watched)
    if files and not watched.sizes:
        # A model whose tables are all optional would answer from made-up ones.
        template = _("None of these files is a table that this model takes: %(names)s.")
        raise InputError(template, names=", ".join(model.tables))
    return Data(value, dict(sorted(watched.digests.items())))


def check_amount(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        template = _("A run takes up to %(files)s tables, of %(most)s MB in all.")
        raise InputError(template, files=MOST_FILES, most=MOST_BYTES // 10**6)


class Folder(Mapping[str, bytes]):
    """A folder's tables, or a lone table. Only those that a model asks for are opened."""

    def __init__(self, path: Path) -> None:
        paths = [path] if is_table(path.name) and path.is_file() else sorted(path.iterdir())
        self._paths = {p.name: p for p in paths if is_table(p.name) and p.is_file()}
        if not self._paths:
            template = _("There are no tables (CSV or XLSX) in the folder “%(name)s”.")
            raise InputError(template, name=excerpt(path))

    def __getitem__(self, name: str) -> bytes:
        with naming(name):
            return read_file(self._paths[name], MOST_BYTES)

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


class _Watched(Mapping[str, bytes]):
    def __init__(self, files: Files) -> None:
        self._files = files
        self.sizes: dict[str, int] = {}
        self.digests: dict[str, str] = {}

    def __getitem__(self, name: str) -> bytes:
        content = self._files[name]
        self.sizes[name] = len(content)
        check_amount(len(self.sizes), sum(self.sizes.values()))
        self.digests[name] = hashlib.sha256(content).hexdigest()
        return content

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._files))  # So that the order of uploading changes nothing.

    def __len__(self) -> int:
        return len(self._files)
