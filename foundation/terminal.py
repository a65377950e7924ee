"""What every command does alike: refusing bad input, and printing people's text safely."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from foundation.messages import InputError


def printable(text: object) -> str:
    """Without control characters, which a terminal would obey rather than show."""
    return "".join(char if char.isprintable() else " " for char in str(text))


@contextmanager
def refusing_bad_input(file: Path | None = None) -> Iterator[None]:
    """End with status 2 and one line that names the file, the place and the cause."""
    try:
        yield
    except InputError as error:
        print(printable(f"cmas: {file}: {error}" if file else f"cmas: {error}"), file=sys.stderr)
        raise typer.Exit(2) from error
