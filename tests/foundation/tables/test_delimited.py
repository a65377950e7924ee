import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foundation.messages import InputError
from foundation.tables import delimited, read_table

CLEAN = [["name", "cost", "note"], ["Café, north", "12,5", ""], ["Pool", "7", "a;b"]]
TYPED = 'name,cost,note\n"Café, north","12,5",\nPool,7,a;b\n'


def cells(data, filename="table.csv", **options):
    table = read_table(data.encode() if isinstance(data, str) else data, filename, **options)
    return [table.header.cells, *(row.cells for row in table.rows)]


@pytest.mark.parametrize(
    "data",
    [
        TYPED,
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.replace("\n", "\r\n"),
        TYPED.replace("\n", "\r"),
        TYPED.rstrip(),
        TYPED.replace("\n", "\n\n,,\n"),
        TYPED.replace("\n", ",,\n"),
        "Projects, 2026\n\n" + TYPED,
        "Projects,,\n" + TYPED,
        'name;cost;note\nCafé, north;12,5;\nPool;7;"a;b"',
        'sep=;\nname;cost;note\nCafé, north;12,5;\nPool;7;"a;b"',
        "name\tcost\tnote\nCafé, north\t12,5\t\nPool\t7\ta;b",
        ' name , cost, note\n"Café, north", "12,5",\nPool , 7, a;b',
    ],
)
@pytest.mark.parametrize("known", [(), {"name", "cost"}])
def test_every_way_of_saving_gives_the_same_table(data, known):
    assert cells(data, "TABLE.CSV", known=known) == CLEAN


@given(
    st.lists(
        st.lists(
            st.text('ab ,;"\n=é', min_size=1).map(str.strip).filter(bool), min_size=2, max_size=2
        ),
        max_size=6,
    ),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["id", "text"], *rows])
    assert cells(file.getvalue(), known={"id", "text"}) == [["id", "text"], *rows]


def test_rows_know_the_line_they_start_on():
    table = read_table(b'Title\n\na,b\n"two\nlines",1\n\nlast,2\n', "table.csv")
    assert [table.header.line, *(row.line for row in table.rows)] == [3, 4, 7]
    assert "line 3" in str(table.notes[0])


def test_commas_in_a_lone_column_are_text():
    assert cells("Name\nSmith, Jo\nDoe, Al\n", known={"name"})[1:] == [["Smith, Jo"], ["Doe, Al"]]


def test_short_rows_are_padded_only_on_request():
    assert cells("a,b,c\n1,2,3\n4,5\n", pad_short_rows=True)[2] == ["4", "5", ""]
    with pytest.raises(InputError, match="Line 3: This row has 2 cells, but there are 3"):
        cells("a,b,c\n1,2,3\n4,5\n")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a,b\n1,2\n1,2,3,4,5\n3,4\n", "Line 3: This row has 5 cells, but there are 2"),
        ('a,b\n1,2\n"open,3\n4,5\n', "Line 3: A cell opens with a quotation mark"),
        ("a,b\n1,2\nCafé,3\n".encode("cp1252"), "Line 3: .* UTF-8"),
        ("a,b\n1,2\n".encode("utf-16-le"), "Line 1: .* UTF-8"),
        ("", "empty"),
        (",,\n,,\n", "empty"),
    ],
)
def test_a_broken_table_is_refused_with_line_and_cause(data, message):
    with pytest.raises(InputError, match=message):
        cells(data)


def test_an_old_excel_file_is_refused_with_a_way_out():
    with pytest.raises(InputError, match="CSV or XLSX"):
        cells(TYPED, "table.xls")


def test_padding_cannot_grow_a_table_past_the_cell_limit(monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELLS", 30)
    assert len(cells("a,b,c\n" + "1\n" * 10, known={"a", "b"}, pad_short_rows=True)) == 11
    with pytest.raises(InputError, match="more than 30 cells"):
        cells("a,b,c\n" + "1\n" * 11, known={"a", "b"}, pad_short_rows=True)


@pytest.mark.parametrize("separator", delimited.SEPARATORS)
@pytest.mark.parametrize("title", ["", "Votes; all, 2026\n"])
@pytest.mark.parametrize("cell", ["a", "a long heading"])
def test_too_many_columns_are_named_whatever_the_separator(separator, title, cell):
    row = separator.join([cell] * (delimited.MAX_COLUMNS + 1))
    with pytest.raises(InputError, match="16384 columns"):
        cells(f"{title}{row}\n{row}\n")


def test_a_long_list_in_a_cell_is_not_too_many_columns():
    votes = "1," * delimited.MAX_COLUMNS + "1"
    assert cells(f"who;votes\nAda;{votes}\n") == [["who", "votes"], ["Ada", votes]]
