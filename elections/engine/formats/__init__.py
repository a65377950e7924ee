"""Election files. A format is one module with `read(data, filename)`, and one line in `READERS`."""

from importlib import import_module
from pathlib import Path

from elections.engine.source import ElectionFile
from foundation.messages import InputError, _
from foundation.tables import TABLE_SUFFIXES
from foundation.tables.text import check_size, read_file

__all__ = ["MAX_FILE_BYTES", "SUFFIXES", "read_election", "read_path"]

# By name, so that reading one format does not wait for another's libraries to load.
READERS = {
    "pabulib": (".pb",),
    "preflib": (".cat",),
    "abc_yaml": (".yaml", ".yml"),
    "ballot_table": TABLE_SUFFIXES,
}
WITH_HOMES = ("pabulib",)
SUFFIXES = tuple(suffix for suffixes in READERS.values() for suffix in suffixes)


def read_election(data: bytes, filename: str, *, with_homes: bool = False) -> ElectionFile:
    """Read a whole election, or raise `InputError` with the line and the cause.

    A count has no use for where voters live, so that is read only `with_homes`.
    """
    check_size(len(data))
    for module, suffixes in READERS.items():
        if filename.lower().endswith(suffixes):
            read = import_module(f"{__name__}.{module}").read
            extras = {"with_homes": with_homes} if module in WITH_HOMES else {}
            election: ElectionFile = read(data, filename, **extras)
            return election
    raise InputError(
        _("We cannot read this kind of file. Its name must end in one of: %(endings)s."),
        endings=", ".join(SUFFIXES),
    )


def read_path(path: Path) -> ElectionFile:
    return read_election(read_file(path), path.name)
