from fractions import Fraction

import pytest

from elections.engine.formats.options import OptionRow, read_options
from foundation.messages import InputError
from tests.foundation.tables.workbooks import workbook


def options(text, needs_cost=True):
    return read_options(text.encode(), "options.csv", needs_cost=needs_cost)


def test_every_column_is_read_under_its_synonyms():
    text = (
        "Projects for 2026\n\nNo.;PROJECT NAME;Summary;Estimated cost (€);Theme;Ward;Contact\n"
        "07;<b>Park</b>;=1+1;12.000,50;Green, Play;North;Jo\n8;Pool;;1.234\n;Total;;13.234,50\n"
    )
    assert options(text) == [
        OptionRow(4, "07", "<b>Park</b>", "=1+1", Fraction(24001, 2), ("Green", "Play"), "North"),
        OptionRow(5, "8", "Pool", cost=Fraction(1234)),
    ]


def test_the_title_is_preferred_to_the_proposers_name():
    assert options("Name,Title,Cost in EUR\nJo,Park,5")[0].title == "Park"


@pytest.mark.parametrize("above", ["", "Candidates\n", "Candidates\n\n"])
def test_candidates_need_only_names(above):
    found = options(above + "Name\nSmith, Jo\nDoe, Al\n", needs_cost=False)
    assert [(row.title, row.cost) for row in found] == [("Smith, Jo", None), ("Doe, Al", None)]


def test_projects_may_share_a_title():
    assert [row.cost for row in options("title,cost\nBench,5\nBench,6")] == [5, 6]


def test_a_workbook_keeps_numbers_exact_and_formulas_as_text():
    data = workbook(["ID", "Title", "Cost"], [1, "=SUM(A1:A9)", 1.234])
    assert read_options(data, "a.xlsx", needs_cost=True) == [
        OptionRow(2, "1", "=SUM(A1:A9)", cost=Fraction("1.234"))
    ]
    with pytest.raises(InputError, match=r"Line 2: “=2\*3” is not an amount"):
        read_options(workbook(["Title", "Cost"], ["Park", "=2*3"]), "a.xlsx", needs_cost=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title,cost\nPark,-5", "Line 2: The cost of “Park” is negative"),
        ("title,cost\nPark,1.234", "Line 2: “1.234” could mean"),
        ("title,cost\nPark,5\nPool,", "Line 3: “Pool” has no cost"),
        ("title,cost\nPark,5\n,6", "Line 3: This option has no title"),
        ("title,cost\nPark,5\nPool,12,000", "Line 3: This row has 3 cells"),
        ("title,cost,description\nPool,12,000", "Line 2: The cost “12,000” is split"),
        ("title,cost,description\nPool,12,345", "Line 2: The cost “12,345” is split"),
        ("id,title,cost\n1,Park,5\n1,Pool,6", "Line 3: “1” is listed twice"),
        ("title,cost\nPark,5\nPark,5", "Line 3: “Park” is listed twice"),
        ("title,size\nPark,5", "Line 1: No column is headed “cost”"),
        ("title,cost,Cost\nPark,5,6", "Line 1: Two columns are headed “cost”"),
        ("title,cost (thousands)\nPark,5", "Line 1: .* in thousands or millions"),
        ("title,cost\n", "no options"),
    ],
)
def test_a_broken_table_is_refused_with_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        options(text)
