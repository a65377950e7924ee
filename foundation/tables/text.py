"""From a file's bytes to its text."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import webencodings

from foundation.messages import InputError, _

MAX_FILE_BYTES = 100_000_000
PIECE_BYTES = 1_000_000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_size(size: int, most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise InputError(
            _("The file is too big. The most we can read is %(most)s MB."), most=most // 10**6
        )


def read_file(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        check_size(path.stat().st_size, most)
        with path.open("rb") as file:
            return file.read(most + 1)  # a pipe states no size
    except OSError as error:
        raise InputError(_("The file cannot be opened: %(why)s."), why=error.strerror) from None


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 with its byte-order mark. Older encodings cannot be told apart."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise _not_utf8(error.object.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise _not_utf8(text.count("\n", 0, text.index("\0")) + 1)
    if not text or text.isspace():
        raise empty_file()
    return text


def decode_in_pieces(file: BinaryIO, longest_line: int = PIECE_BYTES) -> Iterator[str]:
    """As `decode`, about a megabyte of whole lines at a time."""
    decoder = webencodings.IncrementalDecoder("utf-8", errors="strict")
    line, rest, ended = 1, "", False
    while not ended:
        data = file.read(PIECE_BYTES)
        ended = not data
        try:
            text = rest + decoder.decode(data, final=ended)
        except UnicodeDecodeError as error:
            raise _not_utf8(line + error.object.count(b"\n", 0, error.start)) from None
        if "\0" in text:
            raise _not_utf8(line + text.count("\n", 0, text.index("\0")))
        # A last carriage return may be half of a line's end.
        cut = len(text) if ended else max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        whole, rest = text[:cut], text[cut:]
        if len(rest) > longest_line:
            template = _("This line is too long. The most is %(most)s characters.")
            raise InputError(template, most=longest_line, line=line)
        line += whole.count("\n")
        if whole:
            yield whole


def count_lines(data: bytes) -> int:
    """Far quicker than reading them, so that too many are refused at once."""
    return sum(piece.count("\n") for piece in decode_in_pieces(io.BytesIO(data)))


def empty_file() -> InputError:
    return InputError(_("The file is empty."))


def _not_utf8(line: int) -> InputError:
    return InputError(
        _(
            "This is not text in the UTF-8 encoding. Save the file again as UTF-8 "
            "(in a spreadsheet, as “CSV UTF-8” or XLSX)."
        ),
        line=line,
    )


def storable(text: str, line: int | None = None) -> str:
    """An escape in JSON, YAML or TOML can spell what PostgreSQL or UTF-8 cannot hold."""
    if _UNSTORABLE.search(text):
        raise InputError(_("There is a hidden control character here. Delete it."), line=line)
    return text


def excerpt(text: object) -> str:
    """Enough of a value for a message to point at it, without control characters."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[:81])
    return shown if len(shown) <= 80 else shown[:79] + "…"


def first_few(texts: Iterable[str], most: int) -> str:
    """A list for a message, which ends in “…” if there were more."""
    shown = list(islice(texts, most + 1))
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))


def quoted(names: Iterable[str], most: int = 12) -> str:
    return first_few((f"“{excerpt(name)}”" for name in names), most)
