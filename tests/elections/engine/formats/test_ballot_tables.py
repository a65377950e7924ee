import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elections.engine.formats import read_election
from foundation.messages import InputError
from tests.elections.engine.formats.reading import cast, notes, read, tally
from tests.foundation.tables.workbooks import workbook

NAMES = ["Park", "Pool", "Zoo"]
BALLOTS = [["Park", "Zoo"], ["Pool"], ["Park", "Pool"], ["Zoo"], []]


def table(*rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return read(file.getvalue(), "votes.csv")


def marks(ballot, yes, no):
    return [(yes or name) if name in ballot else no for name in NAMES]


def lists(*cells):
    return table(["Voter", "Choices"], *enumerate(cells))


def assert_the_usual_ballots(election):
    assert [option.id for option in election.profile.options] == NAMES
    assert tally(election) == cast(BALLOTS)


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("1", "0"),
        ("x", ""),
        ("Yes", "NO"),
        ("TRUE", "FALSE"),
        ("✔️", "-"),
        ("1.0", "0E+00"),
        (None, ""),
    ],
)
@pytest.mark.parametrize("heading", ["{}", "Which do you want? [{}]"])
def test_one_column_per_option_reads_every_kind_of_mark(yes, no, heading):
    election = table(
        [
            "Timestamp",
            "ID",
            "E-mail",
            "Name",
            *map(heading.format, NAMES),
            "Age",
            "Any comments?",
            "I agree",
        ],
        *(
            [
                "2026/03/01 10:00",
                n,
                f"{n}@example.org",
                "",
                *marks(ballot, yes, no),
                30,
                "no",
                "Yes",
            ]
            for n, ballot in enumerate(BALLOTS)
        ),
    )
    assert_the_usual_ballots(election)
    assert "read as the options: “Park”, “Pool”, “Zoo”" in notes(election)
    assert "not votes: “Timestamp”, “ID”, “E-mail”, “Name”, “Age”" in notes(election)


def test_a_workbook_reads_as_its_csv_does():
    rows = [[n, *marks(ballot, True, False)] for n, ballot in enumerate(BALLOTS)]
    data = workbook(["Our vote"], [], ["", *NAMES], *rows, ["Total", "=SUM(B4:B8)", 2, 2])
    assert_the_usual_ballots(read_election(data, "votes.xlsx"))


@pytest.mark.parametrize(
    ("separator", "end"), [(", ", ""), (";", ""), (";", ";"), (",", ","), ("; ", ""), ("\n", "")]
)
def test_google_and_microsoft_forms_list_choices_in_one_cell(separator, end):
    election = table(
        ["ID", "Start time", "Email", "Name", "What should we build?", "Tell us more"],
        *(
            [
                n,
                "3/1/26 10:00:00",
                "anonymous",
                "",
                separator.join(ballot) + end,
                f"Well, {n} of us"[: 20 * (n == 1)],
            ]
            for n, ballot in enumerate(BALLOTS)
        ),
    )
    assert_the_usual_ballots(election)
    assert "read from “What should we build?”" in notes(election)


def test_limesurvey_exports_leave_out_drafts_and_other_answers():
    election = table(
        ["Response ID", "Date submitted", "Last page", "Start language", "Seed"]
        + [f"Build? [{name}]" for name in (*NAMES, "Other")],
        *(
            [n, "2026-03-01 10:00:00", 1, "en", 77 + n, *marks(b, "Yes", "No"), ""]
            for n, b in enumerate(BALLOTS)
        ),
        [9, "", 0, "en", 5, "Yes", "N/A", "N/A", "A castle"],
    )
    assert_the_usual_ballots(election)
    assert "never sent: 1" in notes(election)


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize("import_ids", [False, True])
def test_qualtrics_exports_have_several_heading_rows(split, import_ids):
    codes = ["StartDate", "Status", "Progress", "Duration (in seconds)", "Finished", "ResponseId"]
    labels = ["Start Date", "Response Type", *codes[2:5], "Response ID"]
    codes += ["Q1_1", "Q1_2", "Q1_3"] if split else ["Q1"]
    labels += (
        [f"Build - now? - Selected Choice - {name}" for name in NAMES] if split else ["Build?"]
    )

    def row(n, ballot, status="IP Address", finished="True"):
        answers = marks(ballot, None, "") if split else [",".join(ballot)]
        return ["2026-03-01 10:00:00", status, 100, 1, finished, f"R_{n}", *answers]

    election = table(
        codes,
        labels,
        *[[f'{{"ImportId":"{code}"}}' for code in codes]] * import_ids,
        row("trial", NAMES, status="Survey Preview"),
        row("draft", NAMES, finished="False"),
        *(row(n, ballot) for n, ballot in enumerate(BALLOTS)),
    )
    assert_the_usual_ballots(election)


@pytest.mark.parametrize(
    "name", ["Progress", "Ward", "Feedback kiosk", "Park [north]", "What next?", "=1+1", "<b>x</b>"]
)
def test_an_option_with_an_unlucky_name_is_still_an_option(name):
    election = table(["Voter", name, "Pool", "Unloved"], ["a", 1, 0, ""], ["b", 0, 1, ""])
    assert [option.id for option in election.profile.options] == [name, "Pool", "Unloved"]


@given(st.lists(st.sets(st.sampled_from(NAMES), min_size=1), min_size=1, max_size=8))
def test_any_ballots_are_read_back_from_either_layout(ballots):
    assert tally(table(NAMES, *(marks(ballot, "1", "0") for ballot in ballots))) == cast(ballots)
    cells = ["".join(f"{name};" for name in sorted(ballot)) for ballot in ballots]
    assert tally(lists(*cells)) == cast(ballots)


@pytest.mark.parametrize("separator", [", ", ",", ";"])
@pytest.mark.parametrize(
    "names",
    [
        ["Trees, benches and a pond", "Pool (deep, warm)", "Plant 1,000 bulbs", "Zoo", "Library"],
        ["Smith, Jo", "Doe, Al", "Ng, Bo", "Roe, Cy", "Poe, Di"],
        ["Smith, Jo", "Smith, Al", "Park, Main Street", "Pool, Main Street", "Zoo"],
        ["Park, north", "Park, south", "Pool, north", "Zoo", "Library"],
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_names_that_hold_commas_stay_whole(names, separator, seed):
    chance = random.Random(seed)
    ballots = [[name for name in names if chance.random() < 0.5] for _ in range(40)]
    assert tally(lists(*map(separator.join, ballots))) == cast(ballots)


def test_a_piece_that_several_names_may_share_is_refused_unless_it_stands_alone():
    cells = [f"{lead}Park, {side}" for lead in ("", "Zoo, ", "Pool, ") for side in ("East", "West")]
    assert len(lists(*cells, "Zoo", "Pool", "Park").profile.options) == 5
    with pytest.raises(InputError, match="“Park, East” could be one option or several"):
        lists(*cells, "Zoo", "Pool")


def test_one_stray_line_break_does_not_change_the_separator():
    election = lists("Park, Big\nzoo", "Park, Pool", "Pool, Big zoo", "pool")
    assert election.profile.votes == (2, 2, 3)


def test_a_lone_column_of_lists_needs_no_quotes():
    assert tally(read("Choices\n1,2\n2\n1,3\n", "votes.csv")) == cast(["12", "2", "13"])


@pytest.mark.parametrize(
    ("text", "kind", "ballots"),
    [
        ("Points [A],Points [B]\n1,2\n5,", "points", [{"A": 1, "B": 2}, {"A": 5}]),
        ("A,B\n4,0\n2,2\n1,3", "points", [{"A": 4}, {"A": 2, "B": 2}, {"A": 1, "B": 3}]),
        ("Rank [A],Rank [B]\n2,1\n1,", "ranked", [{"A": 1, "B": 2}, {"A": 2}]),
        ("A,B\n2nd,1st\n1st,", "ranked", [{"A": 1, "B": 2}, {"A": 2}]),
        ("Second choice,First choice\nA,B\n,A", "ranked", [{"A": 1, "B": 2}, {"A": 2}]),
        ("Choice 1,Choice 2\nB,A\nA,", "approval", ["AB", "A"]),
        ("Count,A,B\n2,1,0\n1,0,1", "approval", ["A", "A", "B"]),
        ("voter,A,B\n,-,-\nv,1,0\nvoter,A,B\nw,-,-", "approval", ["A", ""]),
    ],
)
def test_points_ranks_and_weights_are_read_where_they_are_plain(text, kind, ballots):
    election = read(text, "votes.csv")
    assert (election.ballot_kind, tally(election)) == (kind, cast(ballots))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B\n1,2\n2,1", "Line 3: “2” under “A” could be points, a rank or a slip"),
        ("A,B,C\n1,0,1\n0,maybe,1", "Line 3: “maybe” under “B” is not a mark"),
        ("A,B,C\n1,0.5,1\n0,-1,1", "Line 2: “0.5” under “B” is not a mark"),
        ("A,B,C\nx,✗,\n,,x", "Line 2: “✗” under “B” is not a mark"),
        ("A,B,C\n1,=1,1\n0,1,1", "Line 2: “=1” under “B” is not a mark"),
        ("Rank [A],Rank [B]\n1,2\n1,1", "Line 3: The ranks on this ballot"),
        ("voter,A,B\nv,1,0\nv,0,1", "Line 3: The voter “v” already has a ballot on line 2"),
        ("What is your e-mail?,A,B\nj@example.org,1,0\nJ@example.org,0,1", "Line 3: The voter"),
        ("A,B,a\n1,0,1", "Line 1: Two columns are headed “a”"),
        ("A,B,C\n1,0,1\n1,0", "Line 3: This row has 2 cells"),
        ("1,0,1\n0,1,1", "Line 1: This looks like a ballot"),
        (
            "Chair [A],Chair [B],Clerk [A],Clerk [C]\n1,0,0,1",
            "more than one question: “Chair”, “Clerk”",
        ),
        ("Name,Email,Comments\nJo,j@example.org,Hello", "No votes were found"),
        ("title,cost\nPark,500\nPool,700", "No votes were found"),
        ("voter,A,B\n", "no ballots"),
        ('id,Choices\n1,"Smith, Jo"\n2,Zoo', "Line 2: “Smith, Jo” could be one option or several"),
        ('id,Choices\n1,Park;Zoo\n2,"Park, Zoo"\n3,Zoo', "could be one option or several"),
        ("id,Choices\n1,A;B;C;\n2,C;A;B;", "may be rankings"),
    ],
)
def test_a_doubtful_table_is_refused_with_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text, "votes.csv")
