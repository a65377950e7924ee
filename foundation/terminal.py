"""What every command does alike: refuse bad input, show progress, print people's text safely."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from foundation.messages import InputError

if TYPE_CHECKING:
    from rich.console import Console

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]

LONGEST_REFUSAL = 1500


def plain_console() -> "Console":
    """Takes nothing in people's text for markup or an emoji."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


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


def tracked[T](doing: str, steps: Iterable[T], total: int) -> Iterator[T]:
    """The steps, with a progress bar while they last."""
    with progress_bar(doing) as progress:
        progress(0, total)
        for done, step in enumerate(steps, 1):
            yield step
            progress(done, total)


@contextmanager
def working(label: str) -> Iterator[None]:
    """A spinner on standard error, for work that cannot tell how far it is."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(printable(label))):
        yield
