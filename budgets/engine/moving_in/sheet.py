"""An export's columns by name. It remembers which of them were read."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any

from budgets.engine.moving_in.dates import read_dates
from foundation.messages import InputError, _
from foundation.tables import Table, plain_words
from foundation.tables.money import read_amounts
from foundation.tables.text import excerpt

_TRANSLATED = re.compile(r"title/(?!machine)([a-z]{2,3}(?:-\w{2,4})?)", re.IGNORECASE)
_YES = {"yes", "y", "true", "t", "1", "si", "verdadero"}
_NO = {"", "no", "n", "false", "f", "0", "falso"}


class Sheet:
    def __init__(self, table: Table, language: str) -> None:
        self.headings = table.header.cells
        self.lines = [row.line for row in table.rows]
        self.read: set[int] = set()
        self._rows = table.rows
        self._keys = [plain_words(heading) for heading in self.headings]
        titles = [_TRANSLATED.fullmatch(heading) for heading in self.headings]
        filled = {
            match[1].lower(): sum(bool(row.cells[column]) for row in table.rows)
            for column, match in enumerate(titles)
            if match
        }
        near = language.lower().split("-")[0]
        self.languages = sorted(
            (code for code in filled if filled[code]),
            key=lambda code: (code != language.lower(), code.split("-")[0] != near, -filled[code]),
        )

    def has(self, *names: str) -> bool:
        return any(name in self._keys for name in names)

    def column(self, *names: str) -> list[str]:
        """The first of these that is there, or else blanks. Names are `plain_words`."""
        for name in names:
            if self._keys.count(name) > 1:
                raise InputError(_("Two columns are headed “%(name)s”. Keep only one."), name=name)
            if name in self._keys:
                self.read.add(index := self._keys.index(name))
                return [_unescaped(row.cells[index]) for row in self._rows]
        return [""] * len(self._rows)

    def translated(self, name: str) -> list[str]:
        """In the chosen language or, where a row lacks that, in the commonest one that it has."""
        chosen = [f"{name} {plain_words(code)}" for code in self.languages]
        others = [key for key in self._keys if re.fullmatch(rf"{name} [a-z]{{2}}( \w\w)?", key)]
        columns = [self.column(key) for key in dict.fromkeys([*chosen, *others, name])]
        return [next(filter(None, cells), "") for cells in zip(*columns, strict=True)]

    def ids(self) -> list[str]:
        cells = self.column("id")
        if "" in cells:
            raise InputError(_("This row has no id."), line=self.lines[cells.index("")])
        return [str(number) for number in self.counts("id")]

    def counts(self, *names: str) -> list[int]:
        return [self._count(line, text) for line, text in self._numbered(self.column(*names))]

    def amounts(self, cells: Sequence[str]) -> list[Fraction | None]:
        """Both platforms write 0 where no cost was given."""
        given = [(line, text) for line, text in self._numbered(cells) if text]
        found = dict(zip((line for line, _text in given), read_amounts(given), strict=True))
        for line, amount in found.items():
            if not 0 <= amount < 10**15 or (amount * 100).denominator != 1:
                raise InputError(
                    _("A cost must be 0 or more, with at most 15 digits and two decimal places."),
                    line=line,
                )
        return [found.get(line) or None for line in self.lines]

    def numbers(self, name: str, least: int, most: int) -> list[float | None]:
        found: list[float | None] = []
        for line, text in self._numbered(self.column(name)):
            tidy = text.replace(",", ".").replace("−", "-").removesuffix("%").strip()
            is_number = re.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?", tidy)
            if text and not (is_number and least <= float(tidy) <= most):
                raise InputError(
                    _("“%(text)s” under “%(name)s” is not a number from %(least)s to %(most)s."),
                    text=excerpt(text),
                    name=name,
                    least=least,
                    most=most,
                    line=line,
                )
            found.append(float(tidy) if text else None)
        return found

    def flags(self, *names: str) -> list[bool]:
        words = [plain_words(text) for text in self.column(*names)]
        for line, word in self._numbered(words):
            if word not in _YES and word not in _NO:
                raise InputError(
                    _("“%(text)s” is neither yes nor no."), text=excerpt(word), line=line
                )
        return [word in _YES for word in words]

    def dates(self, *names: str, day_first: bool = False) -> list[datetime | None]:
        return read_dates(self._numbered(self.column(*names)), day_first=day_first)

    def _numbered(self, cells: Sequence[str]) -> list[tuple[int, str]]:
        return list(zip(self.lines, cells, strict=True))

    @staticmethod
    def _count(line: int, text: str) -> int:
        whole = re.fullmatch(r"(\d{0,9}|\d{1,3}(?:[\s,.'’]\d{3}){1,2})(?:[.,]00?)?", text)
        if whole is None:
            raise InputError(_("“%(text)s” is not a whole number."), text=excerpt(text), line=line)
        return int(re.sub(r"\D", "", whole[1]) or 0)


def _unescaped(cell: str) -> str:
    """Decidim puts an apostrophe before what a spreadsheet would take for a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def rows_of(**columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
