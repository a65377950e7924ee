"""A record's members as a ZIP file."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import IO

from elections.engine.record.documents import Difference
from foundation.messages import InputError, _
from foundation.tables.text import excerpt

MEMBERS = (
    *("README.txt", "opening.json", "settings.json", "ballots.pb", "turnout.json", "log.json"),
    *("steps.json", "second_count.json", "result.json", "manifest.json"),
)
MAX_BALLOT_BYTES = 500_000_000
MAX_OTHER_BYTES = 100_000_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def write_archive(file: IO[bytes], members: Mapping[str, bytes]) -> None:
    """With no date, owner or system, so that the bytes depend on the members alone."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, 6)


def read_archive(file: Path | IO[bytes]) -> dict[str, bytes]:
    """The members, also of a record that was unpacked and packed again inside a folder."""
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise InputError(_("This is not a ZIP file, or it has been cut short.")) from error
    with archive:
        entries = [entry for entry in archive.infolist() if not _is_packing(entry)]
        paths = [PurePosixPath(entry.filename) for entry in entries]
        folders = [path.parent for path in paths if path.name in ("manifest.json", "ballots.pb")]
        if not folders:
            raise InputError(_("This ZIP file is not the record of a vote: it has no manifest."))
        members: dict[str, bytes] = {}
        for entry, path in zip(entries, paths, strict=True):
            if path.parent != folders[0] or path.name not in MEMBERS:
                raise Difference(_("“%(name)s” does not belong here."), name=excerpt(str(path)))
            if path.name in members:
                raise Difference(_("The record holds “%(name)s” twice."), name=path.name)
            members[path.name] = _unpacked(archive, entry, path.name)
    return members


def _is_packing(entry: zipfile.ZipInfo) -> bool:
    """Folders, and what macOS adds to each ZIP that it makes."""
    name = entry.filename.rpartition("/")[2]
    is_fork = entry.filename.startswith("__MACOSX/") and name.startswith("._")
    return name in ("", ".DS_Store") or is_fork


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bytes:
    most = MAX_BALLOT_BYTES if name == "ballots.pb" else MAX_OTHER_BYTES
    if entry.file_size > most:
        raise InputError(_("“%(name)s” is larger than %(most)s MB."), name=name, most=most // 10**6)
    # Only these two are unpacked no further than the size that was asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_("“%(name)s” is packed in an unusual way. Use Deflate."), name=name)
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)
    except _DAMAGE as error:
        raise Difference(_("“%(name)s” is damaged."), name=name) from error
