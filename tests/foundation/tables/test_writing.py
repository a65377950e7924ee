import csv
import io
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from foundation.messages import InputError
from foundation.tables import writing
from foundation.tables.writing import write_csv, write_xlsx

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"]


def as_csv(rows):
    file = io.BytesIO()
    assert write_csv(file, ["a"], iter(rows)) == len(rows)
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline="")))[1:]


def as_sheets(rows):
    file = io.BytesIO()
    assert write_xlsx(file, ["a"], iter(rows)) == len(rows)
    assert b"<f>" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    return [
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    ]


def test_csv_marks_text_like_a_formula_and_leaves_negative_numbers_alone():
    assert as_csv([FORMULAS]) == [["'" + text for text in FORMULAS]]
    assert as_csv([[-3, Decimal("-0.50"), True, None, "a=b"]]) == [["-3", "-0.50", "1", "", "a=b"]]


@given(st.text())
def test_any_text_comes_back_from_csv_with_at_most_an_apostrophe_in_front(text):
    [[cell]] = as_csv([[text]])
    assert cell in (text, "'" + text)
    assert not cell.lstrip().startswith(tuple("=+-@"))


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    texts = ["=1+1", "{=1+1}", "007", "<r></t></is><f>1+1</f></r>", "https://example.org"]
    long = Decimal("12345678901234567.89")
    [[_header, row]] = as_sheets([[*texts, -3, Decimal("0.5"), long]])
    assert row == [*texts, -3, 0.5, "12345678901234567.89"]


@pytest.mark.parametrize(("rows", "lengths"), [(0, [1]), (2, [3]), (3, [3, 2]), (4, [3, 3])])
def test_rows_past_the_end_of_a_sheet_go_on_to_another(monkeypatch, rows, lengths):
    monkeypatch.setattr(writing, "XLSX_ROWS", 3)
    sheets = as_sheets([[n] for n in range(rows)])
    assert list(map(len, sheets)) == lengths
    assert [n for sheet in sheets for [n] in sheet[1:]] == list(range(rows))


def test_text_too_long_for_a_cell_is_refused_rather_than_cut():
    with pytest.raises(InputError, match="row 2"):
        as_sheets([["x" * 32_768]])
