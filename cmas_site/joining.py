"""What a process does to the database as it starts, perhaps beside others that are starting."""

from django.db import connection

from cmas_site import folder_locks, stopping
from cmas_site.data_folder import DataFolder
from foundation import schema
from foundation.database import Lock
from foundation.messages import InputError
from foundation.postgresql import locks


def join(folder: DataFolder) -> None:
    """One process migrates. The others wait, and then find nothing to do."""
    if connection.vendor == "sqlite":
        with folder_locks.migrating(folder):
            schema.migrate(connection)
        return
    while not locks.take(Lock.MIGRATING):
        stopping.pause(0.2)
    try:
        schema.migrate(connection)
        pair(folder)
    finally:
        locks.release(Lock.MIGRATING)
    if not folder.database.exists():
        folder.mark_as_on_postgresql()


def pair(folder: DataFolder, using: str = "default") -> None:
    """Refuse a key that would void every code, or a folder that lacks the others' files."""
    from foundation.access.codes import keyed_hash
    from foundation.files.models import Pairing

    ours = {"key": keyed_hash("pairing", "key"), "folder": folder.identity()}
    first, _ = Pairing.objects.using(using).get_or_create(pk=1, defaults=ours)
    if first.folder != ours["folder"]:
        raise InputError(
            "%(path)s is not the data folder of this database. Every process needs the same one: "
            "share it between the machines, and name it with --data.",
            path=folder.path,
        )
    if first.key != ours["key"]:
        raise InputError(
            "This is not the secret key of this database, so no voting code would work. "
            "Give every process the same CMAS_SECRET_KEY, or none."
        )
