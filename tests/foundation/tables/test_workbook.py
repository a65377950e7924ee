import pytest

from foundation.messages import InputError
from foundation.tables import read_table
from foundation.tables import workbook as reader
from tests.foundation.tables.workbooks import edited, workbook

SMALL = workbook(["name", "cost"], ["Pool", 7])
WORKED_OUT = (' fullCalcOnLoad="1"', "")


def rows(data, **options):
    return [row.cells for row in read_table(data, "table.xlsx", **options).rows]


def test_cells_read_as_a_person_sees_them():
    data = workbook(["Title"], [], ["", *"abcd"], ["", 12.0, 0.1 + 0.2, True, " <b>x</b> "])
    assert read_table(data, "table.xlsx").rows == [(4, ["12", "0.3", "TRUE", "<b>x</b>"])]


@pytest.mark.parametrize(
    "edits",
    [(), (("<v>0</v>", ""), WORKED_OUT), (("<v>0</v>", "<v></v>"), WORKED_OUT)],
    ids=["stored as zero", "no value", "empty value"],
)
def test_a_formula_never_worked_out_stays_text(edits):
    data = edited(workbook(["name", "cost"], ["Pool", "=1+1"], ["=2*3"]), *edits)
    assert rows(data) == [["Pool", "=1+1"], ["=2*3", ""]]


@pytest.mark.parametrize("value", ["0", "2"])
def test_a_formula_worked_out_by_the_spreadsheet_gives_its_value(value):
    data = workbook(["name", "cost"], ["Pool", "=B9"])
    assert rows(edited(data, ("<v>0</v>", f"<v>{value}</v>"), WORKED_OUT)) == [["Pool", value]]


def test_text_merged_down_belongs_to_each_row_but_a_number_does_not():
    data = workbook(["ward", "name", "cost"], ["North", "Pool", 7], ["", "Park"], ["", "Zoo"])
    merges = '</sheetData><mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="C2:C3"/></mergeCells>'
    data = edited(data, ("</sheetData>", merges))
    assert rows(data)[1:] == [
        ["North", "Park", ""],
        ["", "Zoo", ""],
    ]


def test_the_sheet_with_the_known_headings_is_read():
    data = workbook(*[["Read", "me", "first"]] * 5, Projects=[["name", "cost"], ["Pool", 7]])
    assert rows(data, known={"name", "cost"}) == [["Pool", "7"]]


def test_two_sheets_with_the_known_headings_are_refused_unless_one_is_hidden():
    data = workbook(["name"], ["Pool"], South=[["name"], ["Park"]])
    assert rows(edited(data, ('name="South"', 'name="South" state="hidden"'))) == [["Pool"]]
    with pytest.raises(InputError, match="“First” and “South”"):
        rows(data, known={"name"})


def test_one_far_away_cell_is_refused_before_the_sheet_is_laid_out():
    assert rows(edited(SMALL, ('r="B2"', 'r="B9"'))) == [["Pool", ""], ["", "7"]]
    with pytest.raises(InputError, match=r"Line 1048576: .* stray cells"):
        rows(edited(SMALL, ('r="B2"', 'r="XFD1048576"')))


def test_formatting_far_from_the_table_does_no_harm():
    styled = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert rows(edited(SMALL, ("</sheetData>", styled))) == [["Pool", "7"]]


@pytest.mark.parametrize(
    "data",
    [
        edited(SMALL, ("<sheetData>", "<sheetData>" + " " * 2_000_000)),
        workbook(["name", "cost"], *[["x" * 30_000, 1]] * 50),
    ],
    ids=["padding", "one long text in many cells"],
)
def test_a_small_file_that_unpacks_hugely_is_refused(data, monkeypatch):
    assert rows(data)
    monkeypatch.setattr(reader, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="too big once unpacked"):
        rows(data)


@pytest.mark.parametrize(
    "data",
    [
        b"name,cost\n",
        SMALL[:-200],
        edited(SMALL, ("</sheetData>", "")),
        edited(SMALL, ("<worksheet ", '<!DOCTYPE w [<!ENTITY a "b">]><worksheet ')),
        edited(SMALL, ("<sheetData>", "<a>" * 99 + "</a>" * 99 + "<sheetData>")),
        edited(SMALL, ('t="s"><v>0</v>', 't="s"><v>99</v>')),
    ],
    ids=["text", "cut short", "bad XML", "entities", "nesting", "missing text"],
)
def test_a_damaged_workbook_is_refused(data):
    with pytest.raises(InputError, match="not an XLSX workbook"):
        rows(data)
