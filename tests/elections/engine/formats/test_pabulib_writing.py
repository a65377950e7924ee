from dataclasses import fields, replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pabutools.election.pabulib import parse_pabulib_from_string

from elections.engine.formats.pabulib import write_pabulib
from elections.engine.method import COMPLETIONS, Method, TieOrder
from elections.engine.profile import Option, Profile
from elections.engine.source import ElectionFile
from foundation.messages import InputError
from tests.elections.engine.formats.reading import cast, pabutools_ballots, read, tally

AWKWARD = st.text('a Ł;,"|%41\n\r\t\0\u2028\xa0=<', min_size=1, max_size=6) | st.sampled_from(
    ["VOTES", "meta", "None", "key", "007"]
)
PLAIN = st.text('ab;"Ł=<1', min_size=1, max_size=6)
MONEY = st.fractions(0, 10**20, max_denominator=1000) | st.decimals(0, 999, places=2).map(Fraction)


@st.composite
def methods(draw, ids, text):
    some_ids = st.lists(st.sampled_from(ids), min_size=1, unique=True).map(tuple)
    seats = draw(st.none() | st.integers(1, len(ids)))
    strategies = {
        "rule": st.sampled_from(["greedy", "mes", "phragmen", "pav"]),
        "seats": st.just(seats),
        "budget": st.none() if seats else MONEY,
        "threshold": st.integers(0, 3),
        "category_limits": st.dictionaries(text, MONEY, max_size=2),
        "withdrawn": some_ids,
        "exclusive": st.lists(some_ids, max_size=2).map(tuple),
        "skip_misfits": st.booleans(),
        "completion": st.sampled_from([None, *COMPLETIONS]),
        "stop_early": st.booleans(),
        "step": st.none() | MONEY,
        "comparison": st.booleans(),
        "ties": st.builds(TieOrder, text | st.just(""), st.booleans(), st.just(()) | some_ids),
    }
    assert set(strategies) == {field.name for field in fields(Method)}
    return draw(st.builds(Method, **strategies))


@st.composite
def elections(draw, text):
    ids = draw(st.lists(text, min_size=1, max_size=4, unique=True))
    method, optional = draw(methods(ids, text)), text | st.just("")
    cost = st.just(Fraction(1)) if method.seats else MONEY
    categories = st.lists(text, max_size=2).map(tuple)
    options = [
        draw(st.builds(Option, st.just(i), cost, optional, categories, optional)) for i in ids
    ]
    kind = draw(st.sampled_from(["approval", "points", "ranked"]))
    ballots = draw(st.lists(st.lists(st.sampled_from(ids), unique=True), max_size=5))
    if kind == "points":
        ballots = [{i: draw(st.integers(1, 9)) for i in ballot} for ballot in ballots]
    elif kind == "ranked":
        ballots = [{i: 4 - rank for rank, i in enumerate(ballot)} for ballot in ballots]
    return ElectionFile(
        Profile.of(options, ballots),
        title=draw(optional),
        ballot_kind=kind,
        budget=method.budget,
        currency=draw(optional),
        seats=method.seats,
        method=method,
        official_winners=draw(st.none() | st.frozensets(st.sampled_from(ids))),
        meta={"comment": draw(optional)},
    )


def written(election, rows=None):
    return "".join(write_pabulib(election, rows))


def small(method, ballots=("ab", "b", ""), **more):
    options = [Option("a", Fraction(5)), Option("b", Fraction(7))]
    return ElectionFile(Profile.of(options, ballots), method=method, **more)


GREEDY = Method("greedy", budget=Fraction(9))


@given(elections(AWKWARD))
def test_what_is_written_is_read_back_the_same(election):
    back = read(written(election), "a.pb")
    assert back.profile.options == election.profile.options
    assert tally(back) == tally(election)
    assert back.meta["comment"] == election.meta["comment"]
    assert replace(back, profile=election.profile, meta=election.meta) == election


@settings(max_examples=50)
@given(elections(PLAIN))
def test_pabutools_reads_the_same_data(election):
    instance, profile = parse_pabulib_from_string(written(election))
    top = 4 if election.ballot_kind == "ranked" else None
    assert instance.budget_limit == (election.seats or election.budget)
    assert {
        (p.name, p.cost, instance.project_meta[p].get("name", ""), frozenset(p.categories) - {""})
        for p in instance
    } == {(o.id, o.cost, o.name, frozenset(o.categories)) for o in election.profile.options}
    assert cast(pabutools_ballots(profile, top)) == tally(election)


@settings(max_examples=50)
@given(elections(AWKWARD))
def test_awkward_text_cannot_add_or_lose_rows_in_pabutools(election):
    instance, profile = parse_pabulib_from_string(written(election))
    assert (len(instance), len(profile)) == (len(election.profile.options), election.profile.voters)


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({}, "greedy"),
        ({"threshold": 2}, "greedy-threshold"),
        ({"skip_misfits": False}, "greedy-no-skip"),
        ({"rule": "mes", "completion": "add1"}, "equalshares/add1"),
        ({"rule": "mes", "completion": "add1", "ties": TieOrder("7")}, "equalshares/add1"),
        ({"rule": "mes", "completion": "add1", "stop_early": True}, "unknown"),
    ],
)
def test_a_rule_gets_pabulibs_name_only_if_that_is_the_rule(changes, name):
    election = small(replace(GREEDY, **changes), meta={"rule": "greedy-no-skip"})
    assert f"\nrule;{name}\n" in written(election)


def test_seats_are_written_as_a_budget_with_unit_costs():
    instance, _profile = parse_pabulib_from_string(written(small(Method("pav", seats=2))))
    assert (instance.budget_limit, [project.cost for project in instance]) == (2, [1, 1])


def test_an_election_with_neither_budget_nor_seats_is_refused():
    with pytest.raises(InputError, match="budget or a number of seats"):
        written(small(None))


def test_the_callers_rows_replace_numbered_ones():
    text = written(small(GREEDY), [("T-9", ["b"]), ("T-2", []), ("T;5", ["b", "a"])])
    assert text.endswith('voter_id;vote\nT-9;b\nT-2;\n"T;5";a,b\n')


def test_the_callers_ranked_rows_may_be_lists_or_points():
    election = small(GREEDY, [{"b": 2, "a": 1}, {"a": 2}], ballot_kind="ranked")
    assert written(election, [("p", ["b", "a"]), ("q", {"a": 2})]).endswith("p;b,a;2,1\nq;a;2\n")


@pytest.mark.parametrize(
    "last", [[], [("r", "a")], [("r", "c")], [("p", "")]], ids=["few", "other", "unknown", "twice"]
)
def test_rows_that_contradict_the_profile_are_refused(last):
    with pytest.raises(ValueError, match="row"):
        written(small(GREEDY), [("p", "ab"), ("q", "b"), *last])
