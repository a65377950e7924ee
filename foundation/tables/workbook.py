"""Rows from an XLSX workbook.

Calamine reads the values. It lays a sheet out in memory as a full rectangle and does not show
formulas, so the XML is first walked once to measure it and to collect them.
"""

import datetime
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from foundation.messages import InputError, _
from foundation.tables.table import Number, Row

MAX_UNPACKED_BYTES = 200_000_000
MAX_SHEET_CELLS = 5_000_000
MAX_PARTS = 2_000
MAX_NESTING = 50

type Area = tuple[tuple[int, int], tuple[int, int]]
type Attributes = dict[str, str]
type Formulas = dict[tuple[int, int], str]

REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
DAMAGE = (
    CalamineError,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name."""
    with _opened(data) as (book, formulas):
        return {name: _rows(book, name, found) for name, found in formulas.items()}


def stream_sheets(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """For sheets too big to hold as text. Merged cells are not filled in."""
    with _opened(data) as (book, formulas):
        for name, found in formulas.items():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            yield name, _streamed_rows(sheet, found)


def _streamed_rows(sheet: CalamineSheet, formulas: Formulas) -> Iterator[Row]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    unworked: dict[int, dict[int, str]] = {}
    for (line, column), formula in formulas.items():
        unworked.setdefault(line, {})[column - 1] = formula
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = margin + list(map(_as_text, values))
        if line in unworked:
            cells = [unworked[line].get(column, cell) for column, cell in enumerate(cells)]
        yield Row(line, cells)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[CalamineWorkbook, dict[str, Formulas]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            formulas = _Survey(archive).sheets()
        yield CalamineWorkbook.from_filelike(io.BytesIO(data)), formulas
    except InputError:
        raise
    except DAMAGE:
        raise InputError(
            _(
                "This is not an XLSX workbook that we can open. It may be damaged, "
                "or locked with a password. Save it again as XLSX or CSV."
            )
        ) from None


def _rows(book: CalamineWorkbook, name: str, formulas: Formulas) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {line: list(map(_as_text, cells)) for line, cells in enumerate(grid, 1)}
    _fill_down(rows, sheet.merged_cell_ranges or [])
    for (line, column), formula in formulas.items():
        cells = rows.setdefault(line, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = formula
    width = max(map(len, rows.values()), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in sorted(rows.items())]


def _fill_down(rows: dict[int, list[str]], merged: list[Area]) -> None:
    """Text merged down several rows, such as a district, belongs to each. A sum does not."""
    if sum(max(bottom - top, 0) for (top, _left), (bottom, _right) in merged) > MAX_SHEET_CELLS:
        raise ValueError("merged cells overlap")
    for (top, column), (bottom, _right) in merged:
        for text in rows.get(top + 1, [])[column : column + 1]:
            for line in range(top + 2, min(bottom + 1, len(rows)) + 1):
                if any(rows[line]) and not isinstance(text, Number):
                    rows[line][column] = text


def _as_text(value: object) -> str:
    match value:
        case str():
            return value.replace("\0", "").strip()  # A cell can spell one as `_x0000_`.
        case bool():
            return str(value).upper()
        case float() | int():
            # Spreadsheets keep 15 digits; the rest is binary noise.
            return Number(format(Decimal(f"{value:.15g}"), "f"))
        case CellError():
            return value.value
        case datetime.datetime():
            return value.isoformat(" ")
    return str(value)


class _Survey:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        parts = archive.infolist()
        # zipfile stops at a part's stated size and then fails its checksum, so this holds.
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_big_unpacked()
        self.archive = archive
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in parts}
        if len(self.parts) < len(parts) or self.parts.keys() & {"content.xml", "xl/workbook.bin"}:
            raise ValueError("calamine might read other parts than those measured")
        if archive.testzip():
            raise ValueError("bad checksum")
        self.string_lengths: list[int] = []
        self.cells = self.characters = 0

    def sheets(self) -> dict[str, Formulas]:
        """For each visible sheet, the formulas that have no worked-out value."""
        book = self._elements("xl/workbook.xml")
        links = self._elements("xl/_rels/workbook.xml.rels")
        targets = {link["Id"]: link["Target"] for tag, link in links if tag == "Relationship"}
        # Programs that write formulas without working them out store 0 and set this flag.
        stale = any(found.get("fullCalcOnLoad") in ("1", "true") for _tag, found in book)
        for part in self.parts:
            if "sharedstrings" in part and part.endswith(".xml"):
                self._measure_strings(part)
        listed = [found for tag, found in book if tag == "sheet"]
        if len({sheet["name"] for sheet in listed}) < len(listed):
            raise ValueError("two sheets with one name")
        sheets = {}
        for sheet in listed:
            target, *_others = (targets[link] for key, link in sheet.items() if key.endswith(":id"))
            part = posixpath.normpath(posixpath.join("/xl", target))[1:].lower()
            if sheet.get("state", "visible") == "visible" and "chartsheets/" not in part:
                sheets[sheet["name"]] = self._measure_sheet(part, stale)
        return sheets

    def _elements(self, part: str) -> list[tuple[str, Attributes]]:
        if self.parts[part].file_size > MAX_UNPACKED_BYTES // 20:
            raise _too_big_unpacked()
        found: list[tuple[str, Attributes]] = []
        self._walk(part, lambda tag, attributes: found.append((tag, attributes)))
        return found

    def _measure_strings(self, part: str) -> None:
        lengths = self.string_lengths

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "si":
                lengths.append(0)
            elif int(attributes.get("uniqueCount", 0)) > MAX_SHEET_CELLS:
                raise _too_big_unpacked()

        def end(tag: str, text: str) -> None:
            if tag == "t":
                lengths[-1] += len(text)

        self._walk(part, start, end)

    def _measure_sheet(self, part: str, stale: bool) -> Formulas:
        formulas: Formulas = {}
        row = column = height = width = 0
        kind = ""
        held: dict[str, str] = {}

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, kind
            if tag == "c":
                kind, column = attributes.get("t", ""), column + 1
                if "r" in attributes:
                    row, column = _position(attributes["r"])
                held.clear()
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0

        def end(tag: str, text: str) -> None:
            nonlocal height, width
            if tag != "c":
                held[tag] = text
                return
            if not held:
                return
            height, width = max(height, row), max(width, column)
            if self.cells + height * width > MAX_SHEET_CELLS:
                raise InputError(
                    _(
                        "The workbook spreads over more than %(most)s cells. Delete any stray "
                        "cells far from the table, or save it as CSV."
                    ),
                    most=MAX_SHEET_CELLS,
                    line=row,
                )
            value = held.get("v", "")
            if kind == "s" and value:
                self.characters += self.string_lengths[int(value)]
                if self.characters > MAX_UNPACKED_BYTES:
                    raise _too_big_unpacked()
            unworked = (not value and kind != "str") or (stale and value in ("", "0"))
            if "f" in held and (unworked or kind == "e"):
                formulas[row, column] = "=" + held["f"]

        self._walk(part, start, end)
        self.cells += height * width
        return formulas

    def _walk(
        self,
        part: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str, str], None] = lambda _tag, _text: None,
    ) -> None:
        """Stream a part's elements, without their prefixes, to `start` and `end`."""
        text: list[str] = []
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_NESTING:
                raise ValueError("nested too deeply")
            text.clear()
            start(tag.rpartition(":")[2], attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2], "".join(text))

        def refuse_doctype(*_details: object) -> None:
            raise ValueError("workbooks declare no entities")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text.append, refuse_doctype
        with self.archive.open(self.parts[part]) as xml:
            while chunk := xml.read(1 << 20):
                parser.Parse(chunk)
        parser.Parse(b"", True)


def _position(reference: str) -> tuple[int, int]:
    match = REFERENCE.fullmatch(reference)
    if not match or not int(match[2]):
        raise ValueError("not a cell reference")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column


def _too_big_unpacked() -> InputError:
    return InputError(
        _("The workbook is too big once unpacked. The most we can read is %(most)s MB."),
        most=MAX_UNPACKED_BYTES // 10**6,
    )
