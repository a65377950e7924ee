"""What every command does alike: refuse bad input, show progress, print people's text safely."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from foundation.messages import InputError

LONGEST_REFUSAL = 1500


def printable(text: object) -> str:
    """Without control characters, which a terminal would obey rather than show."""
    return "".join(char if char.isprintable() else " " for char in str(text))


@contextmanager
def refusing_bad_input(file: Path | None = None) -> Iterator[None]:
    """End with status 2 and one line that names the file, the place and the cause."""
    try:
        yield
    except InputError as error:
        raise _refusal(f"{file}: {error}" if file else str(error)) from error
    except OSError as error:
        if error.filename is None:
            raise
        # Even asking whether a path exists can fail: it is too long, a loop, or forbidden.
        raise _refusal(f"{error.filename}: {error.strerror}.") from error


def _refusal(text: str) -> typer.Exit:
    if len(text) > LONGEST_REFUSAL:  # It quotes a huge value, and the cause is at either end.
        text = f"{text[: LONGEST_REFUSAL // 2]}…{text[-LONGEST_REFUSAL // 2 :]}"
    print(printable(f"cmas: {text}"), file=sys.stderr)
    return typer.Exit(2)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error, if that is a terminal. Call it with the steps done and in all."""
    from rich.console import Console
    from rich.progress import Progress

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
