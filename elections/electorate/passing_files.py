"""Files that hold codes or identity numbers, and so are deleted within the hour."""

from collections.abc import Callable
from datetime import timedelta
from typing import BinaryIO

from elections.electorate.sealing import seal, unseal
from elections.models import Election
from foundation.access.permissions import Permission
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.messages import InputError, _

KEPT_FOR = timedelta(hours=1)


def keep(
    election: Election, label: str, name: str, write: Callable[[BinaryIO], object]
) -> StoredFile:
    return files.store(
        election.organisation,
        _label(election, label),
        name,
        write,
        permission=Permission.MANAGE_VOTERS,
        keep=KEPT_FOR,
    )


def keep_sealed(election: Election, label: str, data: bytes) -> None:
    keep(election, label, "sealed", lambda output: output.write(seal(data)))


def find(election: Election, label: str) -> StoredFile | None:
    return files.find(election.organisation, _label(election, label))


def read_sealed(election: Election, label: str) -> bytes:
    file = find(election, label)
    if file is None:
        raise InputError(_("We keep this for only an hour, and it has gone. Start again."))
    return unseal(file.path.read_bytes())


def discard(election: Election, label_prefix: str) -> None:
    files.discard(election.organisation, _label(election, label_prefix))


def _label(election: Election, label: str) -> str:
    return f"voters/{election.key}/{label}"
