"""The backup file: a ZIP of a data folder, with a manifest of SHA-256 digests."""

import errno
import hashlib
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, StringConstraints, ValidationError

from foundation.messages import InputError

VERSION = 1
MANIFEST, DATABASE, KEY, FILES = "manifest.json", "cmas.sqlite3", "secret-key", "files"
_MANIFEST_BYTES = 50_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)

# No part of a name starts with a dot, so none leads out of the folder.
type MemberName = Annotated[
    str, StringConstraints(pattern=r"^(cmas\.sqlite3|secret-key|files(/[^./\\:][^/\\:]*)+)$")
]


class Header(BaseModel):
    format: Literal["cmas-backup"]
    version: int


class Manifest(Header):
    made_at: AwareDatetime
    demo: bool
    unshuffled_votes: list[str]
    sha256: dict[MemberName, str]


def write(source: Path, manifest: Manifest, target: Path) -> None:
    """The target appears whole or not at all, and only its owner can read it."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for path in sorted(filter(Path.is_file, source.rglob("*"))):
                    member, digest = path.relative_to(source).as_posix(), hashlib.sha256()
                    with path.open("rb") as file, archive.open(member, "w", force_zip64=True) as to:
                        while chunk := file.read(2**20):
                            digest.update(chunk)
                            to.write(chunk)
                    manifest.sha256[member] = digest.hexdigest()
                archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            output.flush()
            os.fsync(output.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_manifest(file: Path) -> Manifest:
    with _opened(file) as archive:
        names = archive.namelist()
        foreign = InputError("%(file)s is not a CMAS backup.", file=file)
        if MANIFEST not in names:
            raise foreign
        with archive.open(MANIFEST) as member:
            text = member.read(_MANIFEST_BYTES)
        try:
            header = Header.model_validate_json(text)
        except ValidationError:
            raise foreign from None
        if header.version > VERSION:
            raise too_new(file)
        manifest = Manifest.model_validate_json(text)
        if sorted(names) != sorted({MANIFEST, DATABASE, KEY, *manifest.sha256}) or not (
            manifest.sha256.keys() >= {DATABASE, KEY}
        ):
            raise damaged(file, "its files are not those that its manifest lists")
        return manifest


def unpack(file: Path, manifest: Manifest, target: Path) -> None:
    with _opened(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(target).free:
            raise InputError("The disk has no room to unpack %(file)s.", file=file)
        for name, expected in manifest.sha256.items():
            with Path(archive.extract(name, target)).open("r+b") as unpacked:
                if hashlib.file_digest(unpacked, "sha256").hexdigest() != expected:
                    raise damaged(file, f"{name} does not match its digest")
                os.fsync(unpacked.fileno())


def damaged(file: Path, cause: object) -> InputError:
    return InputError("%(file)s is damaged: %(cause)s.", file=file, cause=cause)


def too_new(file: Path) -> InputError:
    return InputError("%(file)s was made by a newer CMAS. Upgrade this one first.", file=file)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except InputError:
        raise
    except (*_DAMAGE, OSError) as error:
        # A wrong offset ends in a seek before the file's start. A full disk is no damage.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise InputError("%(file)s is damaged, or is not a CMAS backup.", file=file) from error
