"""A model's tables: found among a user's files, read by heading, and refused by file and line."""

import io
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import PurePath

from foundation.messages import InputError, _
from foundation.tables import TABLE_SUFFIXES, read_table
from foundation.tables.delimited import too_many_rows
from foundation.tables.numbers import read_numbers
from foundation.tables.table import heading_key, is_total_label
from foundation.tables.text import count_lines, excerpt
from foundation.tables.writing import Cell, write_csv
from lab.engine.model import Files

MOST_ROWS = 200_000
LONGEST_WORD = 200
LARGEST = 1e12
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)

type Spellings = Mapping[str, Sequence[str]]
"""Each column's name, with the other headings that it may have."""


class FileError(InputError):
    def __init__(self, file: str, error: InputError) -> None:
        super().__init__(error.cause.template, line=error.line, **error.cause.values)
        self.file = file

    def render(self, translate: Callable[[str], str] = str) -> str:
        return f"{excerpt(self.file)}: {super().render(translate)}"


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put the file's name before any refusal that has none."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise FileError(file, error) from None


def is_table(file: str) -> bool:
    """Not the hidden and lock files that desktops and spreadsheets leave beside a table."""
    return PurePath(file).suffix.lower() in TABLE_SUFFIXES and not file.startswith((".", "~$"))


def table_name(file: str) -> str:
    """“Nodes (1).XLSX” gives “nodes”."""
    return heading_key(PurePath(file).stem)


def find(files: Iterable[str], *names: str) -> str | None:
    """The file that has one of these names, whatever its case or suffix."""
    wanted = set(map(table_name, names))
    found = sorted(file for file in files if is_table(file) and table_name(file) in wanted)
    if len(found) > 1:
        template = _("“%(one)s” and “%(other)s” are both the table “%(name)s”. Keep only one.")
        raise InputError(template, one=excerpt(found[0]), other=excerpt(found[1]), name=names[0])
    return found[0] if found else None


def require(files: Iterable[str], *names: str) -> str:
    file = find(files, *names)
    if file is None:
        template = _("The table “%(name)s” is missing. Add it as %(name)s.csv or %(name)s.xlsx.")
        raise InputError(template, name=PurePath(names[0]).stem)
    return file


def folded(word: str) -> str:
    """What labels share if they differ only in case, width or spacing. “<20” is not “20”.

    “7.0” is “7”, because data frames save a column of ids that way once it has a gap.
    """
    plain = " ".join(unicodedata.normalize("NFKC", word).casefold().split())
    return plain[:-2] if plain.endswith(".0") and plain[:-2].isdecimal() else plain


def as_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """For a model's example."""
    file = io.BytesIO()
    write_csv(file, header, rows, mark=False)
    return file.getvalue()


class Columns:
    """One table. Each method gives a value for every row, or raises `FileError`.

    A column is asked for by its name in `spellings` or, if it has none there, by its heading.
    """

    def __init__(
        self, files: Files, file: str, spellings: Spellings, *, most_rows: int = MOST_ROWS
    ) -> None:
        self.file = file
        names = {heading_key(h): name for name, more in spellings.items() for h in (name, *more)}
        with naming(file):
            # Counting lines is far quicker than reading them. Some may be empty.
            if not file.lower().endswith(".xlsx") and count_lines(files[file]) > 3 * most_rows + 99:
                raise too_many_rows(most_rows)
            table = read_table(files[file], file, known=names)
            if len(table.rows) > most_rows:
                raise too_many_rows(most_rows)
            if not table.rows:
                raise InputError(_("There are no rows under the headings."))
        self.headings = table.header.cells
        self._header_line, self._rows = table.header.line, table.rows
        self._places: dict[str, list[int]] = {}
        exact = {heading_key(heading) for heading in self.headings} & set(
            map(heading_key, spellings)
        )
        for place, heading in enumerate(self.headings):
            key = heading_key(heading)
            # Beside a column “node”, one headed “id” is something else.
            is_ours = key in exact or (key in names and heading_key(names[key]) not in exact)
            self._places.setdefault(names[key] if is_ours else heading, []).append(place)
        self.others = [heading for heading in self._places if heading and heading not in spellings]
        """The headings that `spellings` does not have."""

    def __len__(self) -> int:
        return len(self._rows)

    def has(self, name: str) -> bool:
        """Whether the column is there, with anything in it."""
        return name in self._places and any(self.cells(name))

    def refusal(self, row: int | None, template: str, /, **values: object) -> FileError:
        """To raise. `row` counts from 0; None is the whole file."""
        line = None if row is None else self._rows[row].line
        return FileError(self.file, InputError(template, line=line, **values))

    def drop_totals(self, name: str) -> None:
        """Leave out rows that say “Total” in this column."""
        cells = self.cells(name)
        self._rows = [r for r, c in zip(self._rows, cells, strict=True) if not is_total_label(c)]

    def cells(self, name: str) -> list[str]:
        places = self._places.get(name, [])
        if len(places) != 1:
            template = (
                _("Two columns could be “%(name)s”: %(headings)s. Keep only one.")
                if places
                else _("There is no column “%(name)s”. The headings are: %(headings)s.")
            )
            shown = [self.headings[place] for place in places] or self.headings
            values = {"name": excerpt(name), "headings": ", ".join(map(excerpt, shown[:12]))}
            raise FileError(self.file, InputError(template, line=self._header_line, **values))
        return [row.cells[places[0]] for row in self._rows]

    def words(self, name: str, *, may_be_empty: bool = False) -> list[str]:
        """Cells that are the same when `folded` are one word, spelt as first met."""
        spelt: dict[str, str] = {}
        words: dict[str, str] = {}
        cells = self.cells(name)
        for row, cell in enumerate(cells):
            if cell in words:
                continue
            if not cell and not may_be_empty:
                raise self.missing(row, name)
            if len(cell) > LONGEST_WORD:
                template = _("“%(name)s” can have %(most)s characters at most.")
                raise self.refusal(row, template, name=excerpt(name), most=LONGEST_WORD)
            words[cell] = spelt.setdefault(folded(cell), " ".join(cell.split()))
        return [words[cell] for cell in cells]

    def ids(self, name: str) -> list[str]:
        """Words, each different."""
        words, seen = self.words(name), set()
        for row, word in enumerate(words):
            if word in seen:
                template = _("“%(name)s” is listed twice. Remove one, or tell them apart.")
                raise self.refusal(row, template, name=excerpt(word))
            seen.add(word)
        return words

    def places(self, name: str, among: Collection[str], where: str) -> list[int]:
        """The position of each cell `among` the ids of the file `where`."""
        listed = {folded(word): place for place, word in enumerate(among)}
        words = self.words(name)
        found = {word: listed.get(folded(word), -1) for word in set(words)}
        for row, word in enumerate(words):
            if found[word] < 0:
                values = {"name": excerpt(word), "list": excerpt(where)}
                template = _("“%(name)s” is not in the list “%(list)s”.")
                if near := get_close_matches(folded(word), list(listed)[:2000], 1):
                    values["near"] = excerpt(list(among)[listed[near[0]]])
                    template = _("“%(name)s” is not in the list “%(list)s”. Is it “%(near)s”?")
                raise self.refusal(row, template, **values)
        return [found[word] for word in words]

    def numbers(
        self,
        name: str,
        least: float = -LARGEST,
        most: float = LARGEST,
        *,
        empty: float | None = None,
        whole: bool = False,
    ) -> list[float]:
        """`empty` stands in for an empty cell or a missing column. Without it they are refused."""
        if empty is not None and name not in self._places:
            return [empty] * len(self)
        cells = self.cells(name)
        if empty is None and "" in cells:
            raise self.missing(cells.index(""), name)
        filled = [(row.line, cell) for row, cell in zip(self._rows, cells, strict=True) if cell]
        with naming(self.file):
            read = iter(read_numbers(filled, name, least, most, whole=whole))
        return [next(read) if cell or empty is None else empty for cell in cells]

    def counts(
        self, name: str, least: int = 0, most: int = 10**9, *, empty: int | None = None
    ) -> list[int]:
        return list(map(int, self.numbers(name, least, most, empty=empty, whole=True)))

    def flags(self, name: str) -> list[bool]:
        """Yes or no. An empty cell is no."""
        cells = self.cells(name)
        for row, cell in enumerate(cells):
            if folded(cell) not in _ANSWERS:
                raise self.refusal(row, _("“%(text)s” is neither yes nor no."), text=excerpt(cell))
        return [_ANSWERS[folded(cell)] for cell in cells]

    def missing(self, row: int, name: str) -> FileError:
        return self.refusal(row, _("“%(field)s” is missing."), field=excerpt(name))
