"""Writing a folder of results: all of it, or none."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from foundation.messages import InputError, _
from foundation.tables.writing import write_csv
from lab.engine.model import Outcome, Sheet


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A draft whose contents move into `folder` if nothing goes wrong.

    The folder must be empty, so that no table is replaced and no two runs are mixed.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        template = _("The folder “%(name)s” is not empty. Name a new one.")
        raise InputError(template, name=folder)
    with TemporaryDirectory(prefix="unfinished-", dir=folder) as draft:
        yield Path(draft)
        for path in list(Path(draft).iterdir()):
            path.rename(folder / path.name)


def write_sheets(folder: Path, sheets: Mapping[str, Sheet]) -> None:
    for name, sheet in sheets.items():
        with (folder / f"{name}.csv").open("wb") as file:
            write_csv(file, sheet.header, sheet.rows(), mark=False)


def write_case(folder: Path, number: int, outcome: Outcome) -> None:
    own = folder / f"case-{number}"
    own.mkdir()
    (own / "detail.json").write_text(json.dumps(outcome.detail))
    write_sheets(own, outcome.sheets)
