import hashlib
import os
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import BinaryIO

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404
from django.utils import timezone

from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.files.models import StoredFile, folder

_ABANDONED_SECONDS = 3600


def store(
    organisation: Organisation,
    label: str,
    name: str,
    write: Callable[[BinaryIO], object],
    *,
    permission: Permission | None,
    keep: timedelta | None = timedelta(days=7),
    **details: object,
) -> StoredFile:
    """Have `write` fill a file, then offer it as `name`, in place of any with the same label.

    A label is the caller's own key, such as `vote/12/export.csv`. `keep=None` keeps the file
    until it is discarded. If `write` raises, nothing is stored. With `permission=None` no role is
    enough to fetch it: the caller's own view decides, and calls `download`.
    """
    file = StoredFile(
        organisation=organisation,
        label=label,
        name=name,
        permission=permission or "",
        details=details,
    )
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        file.path.touch(mode=0o600)
        with file.path.open("w+b") as output:
            write(output)
        # Opened again, since a writer such as a text wrapper closes what it was given.
        with file.path.open("r+b") as written:
            os.fsync(written.fileno())
            file.sha256 = hashlib.file_digest(written, "sha256").hexdigest()
        file.size = file.path.stat().st_size
        file.expires_at = None if keep is None else timezone.now() + keep
        with transaction.atomic():
            _delete(organisation.stored_files.filter(label=label))
            file.save(force_insert=True)
    except BaseException:
        file.path.unlink(missing_ok=True)
        raise
    return file


def offered(organisation: Organisation) -> QuerySet[StoredFile]:
    return organisation.stored_files.exclude(expires_at__lte=timezone.now())


def find(organisation: Organisation, label: str) -> StoredFile | None:
    return offered(organisation).filter(label=label).first()


def discard(organisation: Organisation, label_prefix: str) -> None:
    _delete(organisation.stored_files.filter(label__startswith=label_prefix))


def download(file: StoredFile) -> FileResponse:
    """The response, for a view that has decided for itself who may have the file."""
    try:
        return FileResponse(file.path.open("rb"), as_attachment=True, filename=file.name)
    except FileNotFoundError as error:
        raise Http404 from error


def delete_expired() -> None:
    """Also clears what a killed job, or a deleted organisation, left behind."""
    _delete(StoredFile.objects.filter(expires_at__lte=timezone.now()))
    known = {key.hex for key in StoredFile.objects.values_list("pk", flat=True)}
    for path in folder().glob("*"):
        if path.name not in known and path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            path.unlink(missing_ok=True)


@transaction.atomic
def _delete(files: QuerySet[StoredFile]) -> None:
    for file in files:
        transaction.on_commit(partial(file.path.unlink, missing_ok=True))
    files.delete()
