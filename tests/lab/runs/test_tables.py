import io

import pytest

from foundation.messages import InputError
from foundation.tables.writing import write_xlsx
from lab.engine.tables import Columns, find, require

SPELLINGS = {"node": ["id", "place"], "count": ["pupils"]}


def table(text, **options):
    return Columns({"a.csv": text.encode()}, "a.csv", SPELLINGS, **options)


def column(*cells):
    return table("node;count\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells)))


def test_a_table_is_found_whatever_its_case_or_suffix():
    assert find(["~$nodes.xlsx", "nodes.md", "Nodes (2).XLSX"], "nodes.csv") == "Nodes (2).XLSX"
    with pytest.raises(InputError, match="Keep only one"):
        find(["nodes.csv", "places.xlsx"], "nodes", "places")
    with pytest.raises(InputError, match="“edges” is missing"):
        require(["nodes.csv"], "edges.csv")


def test_a_table_as_people_save_it():
    read = table(
        "Our city\n\nPlace;Pupils (2020);Note\nOld  Town;1.200;\n;;\nold town;3;x\nTotal;1.203;"
    )
    read.drop_totals("node")
    assert read.words("node") == ["Old Town", "Old Town"]
    assert read.counts("count") == [1200, 3]
    assert read.others == ["Note"]
    assert read.numbers("absent", empty=0.5) == [0.5, 0.5]


def test_a_columns_own_name_beats_its_other_spellings():
    read = table("id,node\n7,a\n")
    assert (read.words("node"), read.others) == (["a"], ["id"])


@pytest.mark.parametrize(
    ("cells", "limits", "numbers"),
    [
        (["1,5", "1.234,5", "1.234"], (), [1.5, 1234.5, 1234]),
        (["4.900261", "4.900"], (), [4.900261, 4.9]),
        (["1 234", "−2", "1e-3"], (), [1234, -2, 0.001]),
        (["45%", "12,5 %"], (0, 1), [0.45, 0.125]),
        (["52.375"], (-90, 90), [52.375]),
    ],
)
def test_numbers_as_people_write_them(cells, limits, numbers):
    assert column(*cells).numbers("count", *limits) == numbers


def test_a_count_has_no_decimals_unless_its_column_shows_that_it_has():
    assert column("12,000", "7").counts("count") == [12_000, 7]
    assert column("12.000", "0.000").counts("count") == [12, 0]


def test_an_id_saved_as_a_decimal_still_matches():
    assert column("7.0", "7.1", "70").places("count", ["70", "7", "7.1"], "b") == [1, 2, 0]


def test_a_workbooks_number_is_never_ambiguous():
    write_xlsx(file := io.BytesIO(), ["count"], [[1.234]])
    assert Columns({"a.xlsx": file.getvalue()}, "a.xlsx", SPELLINGS).numbers("count") == [1.234]


@pytest.mark.parametrize(
    ("read", "said"),
    [
        (lambda: column("1", "1.234").numbers("count"), "Line 3: “1.234” .* could mean 1234"),
        (lambda: column("1", "").numbers("count"), "Line 3: “count” is missing"),
        (lambda: column("nan").numbers("count"), "Line 2: “nan” under “count” is not a number"),
        (lambda: column("2.5").counts("count"), "Line 2: .* not a whole number"),
        (lambda: column("-1").counts("count"), "Line 2: .* from 0 to"),
        (lambda: column("maybe").flags("count"), "Line 2: .* neither yes nor no"),
        (lambda: column("a", "A").ids("count"), "Line 3: “a” is listed twice"),
        (lambda: column("Nort").places("count", ["North"], "b"), "Line 2: .* Is it “North”"),
        (lambda: table("node,age\na,1").counts("count"), "Line 1: .* headings are: node, age"),
        (lambda: table("id,place\na,b").words("node"), "Line 1: Two columns .* id, place"),
        (lambda: table("node,count\n"), "There are no rows"),
        (lambda: table("node\na\nb\n", most_rows=1), "The table has more than 1 rows"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(read, said):
    with pytest.raises(InputError, match=f"^a.csv: {said}"):
        read()
