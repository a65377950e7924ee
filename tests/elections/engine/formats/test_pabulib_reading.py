from fractions import Fraction

import pytest
from pabutools.election import parse_pabulib

from elections.engine.formats import checks, read_path
from elections.engine.method import Method
from foundation.messages import InputError
from tests.elections.engine.formats.reading import cast, notes, pabutools_ballots, read, tally
from tests.shared_data import ELECTIONS, needs_shared_data

FILE = """META
key;value
num_projects;3
num_votes;3
budget;100.5
vote_type;approval
rule;greedy
PROJECTS
project_id;cost;name;selected
01;60.0;"Park; <b>""big""</b>";1
1;40;=1+1;2
a/2;0.1;Pool;0
VOTES
voter_id;age;vote
x;30;01,1
y;;a/2
z;41;
"""
RANKED = (
    "META\nbudget;9\nvote_type;ordinal\n{}PROJECTS\nproject_id;cost;score\na;1;{}\nb;1;{}\nc;1;0\n"
    "VOTES\nvoter_id;vote\n1;a,b\n2;b\n"
)


def changed(old, new):
    assert old in FILE
    return read(FILE.replace(old, new), "a.pb")


def with_meta(*lines):
    return changed("rule;greedy", "\n".join(lines))


@needs_shared_data
@pytest.mark.parametrize(
    "path",
    [path for path in sorted(ELECTIONS.glob("pb/*.pb")) if path.stat().st_size < 100_000],
    ids=lambda path: path.stem,
)
def test_published_files_read_as_pabutools_reads_them(path):
    instance, profile = parse_pabulib(str(path))
    election = read_path(path)
    top = int(instance.meta["max_length"]) if instance.meta["vote_type"] == "ordinal" else None
    assert election.budget == instance.budget_limit
    assert {o.id: o.cost for o in election.profile.options} == {p.name: p.cost for p in instance}
    assert tally(election) == cast(pabutools_ballots(profile, top))
    assert "differs" not in notes(election)


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "voters", "options"), [("Lodz_2022", 90_494, 160), ("Warszawa_2026", 61_668, 83)]
)
def test_citywide_files_agree_with_their_own_votes_column(name, voters, options):
    election = read_path(ELECTIONS / "pb" / f"Poland_{name}.pb")
    assert (election.profile.voters, len(election.profile.options)) == (voters, options)
    assert "differs" not in notes(election)


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        "\ufeff" + FILE.replace("\n", "\r\n").rstrip(),
        FILE.replace("\n", ";;\n\n"),
        FILE.replace("01,1", " 01, 1 "),
    ],
)
def test_ids_and_names_stay_text_and_money_stays_exact(text):
    election = read(text, "a.pb")
    assert [(o.id, o.cost, o.name) for o in election.profile.options] == [
        ("01", 60, 'Park; <b>"big"</b>'),
        ("1", 40, "=1+1"),
        ("a/2", Fraction(1, 10), "Pool"),
    ]
    assert tally(election) == cast([["01", "1"], ["a/2"], []])
    assert election.official_winners == {"01"}


@pytest.mark.parametrize(
    ("rule", "expected", "stands_in"),
    [
        ("greedy", {"rule": "greedy"}, False),
        ("greedy-threshold", {"rule": "greedy"}, False),
        ("greedy-no-skip", {"rule": "greedy", "skip_misfits": False}, False),
        ("equalshares/add1", {"rule": "mes", "completion": "add1"}, False),
        (
            "equalshares/add1-comparison",
            {"rule": "mes", "completion": "add1", "comparison": True},
            False,
        ),
        ("greedy-custom", {"rule": "greedy", "skip_misfits": False}, True),
        ("greedy-exclusive", {"rule": "greedy"}, True),
        ("unknown", {"rule": "greedy"}, True),
        ("", {"rule": "greedy"}, True),
    ],
)
def test_the_files_rule_is_honoured_with_its_limits(rule, expected, stands_in):
    election = with_meta(
        f"rule;{rule}",
        "min_project_score_threshold;2",
        "categories;A,B",
        "budget_per_category;5,7.5",
    )
    limits = {"A": 5, "B": Fraction(15, 2)}
    assert election.method == Method(
        budget=Fraction(201, 2), threshold=2, category_limits=limits, **expected
    )
    assert (election.method_note is not None) == stands_in


@pytest.mark.parametrize(
    ("meta", "column", "scores", "differs"),
    [
        ("max_length;2\n", (2, 3), (2, 3, 0), False),
        ("max_length;5\n", (5, 9), (5, 9, 0), False),
        ("", (3, 5), (3, 5, 0), False),
        ("", (2, 3), (2, 3, 0), False),
        ("max_length;2\n", (2, 2), (2, 2, 0), False),
        ("max_length;2\n", (7, 7), (2, 3, 0), True),
    ],
    ids=["full", "short", "by projects", "by longest", "by own length", "no scale fits"],
)
def test_ranks_become_points_checked_against_the_score_column(meta, column, scores, differs):
    election = read(RANKED.format(meta, *column), "a.pb")
    assert election.profile.scores == scores
    assert "Ranks were turned into points" in notes(election)
    assert ("“score” column differs" in notes(election)) == differs


def test_a_project_named_twice_counts_once_and_is_noted():
    election = changed("y;;a/2", "y;;a/2,1,a/2")
    assert election.profile.votes == (1, 2, 1)
    assert "more than once: 1." in notes(election)
    assert "more than once" not in notes(read(FILE, "a.pb"))


@pytest.mark.parametrize(
    ("key", "broken", "kept"),
    [("max_length", 1, 2), ("max_sum_cost", 99.99, 100), ("min_length", 1, 0)],
)
def test_ballots_outside_a_limit_count_and_are_noted(key, broken, kept):
    election = with_meta(f"{key};{broken}")
    assert election.profile.votes == (1, 1, 1)
    assert f"{key} ({broken}): 1." in notes(election)
    assert key not in notes(with_meta(f"{key};{kept}"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("y;;a/2", "y;;a/3", "Line 16: A ballot names “a/3”"),
        ("z;41", "x;41", "Line 17: The voter “x” already has a ballot on line 15"),
        ("a/2;0.1", "01;0.1", "Line 12: “01” is listed twice: it is also on line 10"),
        ("1;40", "1;-40", "Line 11: cost cannot be negative"),
        ("1;40", "1;1e999999999", "Line 11: cost must be a number"),
        ("1;40", "1;NaN", "Line 11: cost must be a number"),
        ("1;40", "1;40,000", "Line 11: cost must be a number"),
        ("z;41;\n", "", "Line 4: num_votes is 3, but the file holds 2"),
        ("a/2;0.1;Pool;0\n", "", "Line 3: num_projects is 3, but the file holds 2"),
        ("y;;a/2", "y;a/2", "Line 16: This row has 2 cells, but there are 3"),
        ("Pool;0", "Pool;big;0", "Line 12: This row has 5 cells, but there are 4"),
        (FILE[FILE.index("VOTES") :], "", "VOTES section is missing"),
        ("age;vote", "age;votes", "Line 14: The column “vote” is missing"),
        ("budget;100.5\n", "", "does not give the budget"),
        ("rule;greedy", "budget;7", "Line 7: “budget” is listed twice"),
        ("rule;greedy", "budget_per_category;5", "Line 7: There are 0 different categories"),
        ("approval", "cumulative", "The column “points” is missing"),
        ("approval", "quadratic", "Line 6: The vote_type “quadratic”"),
        ("META\n", "", "Line 1: A Pabulib file starts with"),
    ],
)
def test_a_broken_file_is_refused_with_line_and_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        changed(old, new)


def test_points_must_pair_up_with_projects():
    text = "META\nbudget;9\nvote_type;cumulative\nPROJECTS\nproject_id;cost\na;1\nb;1\n"
    text += "VOTES\nvoter_id;vote;points\n1;b,a;"
    assert tally(read(text + "3,0", "a.pb")) == cast([{"b": 3}])
    with pytest.raises(InputError, match=r"Line 10: .* names 2 projects, but gives points to 1"):
        read(text + "3", "a.pb")


@pytest.mark.parametrize(
    ("limit", "size"), [("MAX_OPTIONS", 3), ("MAX_MARKS", 3), ("MAX_ROWS", 17)]
)
def test_a_file_past_a_limit_is_refused(limit, size, monkeypatch):
    monkeypatch.setattr(checks, limit, size)
    assert read(FILE, "a.pb").profile.voters == 3
    monkeypatch.setattr(checks, limit, size - 1)
    with pytest.raises(InputError, match=f"more than {size - 1}"):
        read(FILE, "a.pb")
