"""A run's files. Each expires until the rows that need it commit, so a crash leaves nothing."""

import hashlib
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import BinaryIO

from foundation.access.models import Organisation, User
from foundation.access.permissions import Permission
from foundation.files import actions as stored
from foundation.files.models import StoredFile
from foundation.jobs.simulations import key_of
from lab.engine.model import Files
from lab.models import Run

FOR_NOW = timedelta(days=1)


def store(
    organisation: Organisation, label: str, name: str, write: Callable[[BinaryIO], object]
) -> StoredFile:
    return stored.store(
        organisation, label, name, write, permission=Permission.SIMULATE, keep=FOR_NOW
    )


def store_tables(run: Run, tables: Files) -> None:
    for name, content in tables.items():
        store(run.organisation, run.label("data", key_of(name)), name, _writing(content))


def keep_for_good(run: Run) -> None:
    run.stored().update(expires_at=None)


def hold(organisation: Organisation, user: User, uploads: Files) -> dict[str, str]:
    """Keep the uploads of a form that is shown again. Returns each one's name by its token."""
    names = {}
    for name, content in uploads.items():
        token = key_of(name, hashlib.sha256(content).digest())
        store(organisation, _held_label(user, token), name, _writing(content))
        names[token] = name
    return names


def held(organisation: Organisation, user: User, tokens: Collection[str]) -> dict[str, bytes]:
    """Those that have not expired."""
    files = stored.offered(organisation).filter(label__in=[_held_label(user, t) for t in tokens])
    return {file.name: file.path.read_bytes() for file in files}


def _held_label(user: User, token: str) -> str:
    return f"lab/uploads/{user.pk}/{token}"


def _writing(content: bytes) -> Callable[[BinaryIO], object]:
    return lambda file: file.write(content)
