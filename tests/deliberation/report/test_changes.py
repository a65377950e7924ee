from collections import Counter
from fractions import Fraction
from itertools import chain, combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deliberation.engine.changes import polls
from deliberation.engine.changes.comparing import compare
from deliberation.engine.changes.meetings import meetings
from deliberation.engine.changes.opinion_map import opinion_map
from deliberation.engine.changes.outcomes import outcomes
from deliberation.engine.changes.polls import Poll, reportable
from elections.engine.method import Method
from elections.engine.profile import Option

KEYS = "abcde"
BALLOTS = st.lists(st.sets(st.sampled_from(KEYS)), min_size=5, max_size=14)


def poll(ballots, keys=KEYS, first=0):
    return Poll(list(keys), {f"p{n:02}": ballot for n, ballot in enumerate(ballots, first)})


def test_a_worked_example_for_seats():
    """Ten want a and b, and five want c. Talking brings seven of the ten from b to c."""
    before = poll(["ab"] * 10 + ["c"] * 5, "abc")
    after = poll(["ac"] * 7 + ["ab"] * 3 + ["c"] * 5 + ["b"], "abc")
    method = Method("av", seats=2, threshold=500)
    found = compare({"before": before, "after": after}, [*map(Option, "abc")], method, seed=1)
    assert (found["sides"], found["minority_options"], found["changed"]) == ([10, 5], ["c"], 7)
    first, last = found["polls"].values()
    assert (first["disagreement"], last["disagreement"]) == pytest.approx((1, 0.3))
    assert first["variance"] == pytest.approx(2 / 9)
    figures = ("winners", "ur", "rr", "uragg", "mop")
    assert [first["rules"]["av"][name] for name in figures] == [["a", "b"], 1, 2 / 3, 2 / 3, 0]
    assert [first["rules"]["cc"][name] for name in figures[1:]] == [0.75, 1, 0.75, 1]
    assert [last["rules"]["av"][name] for name in figures] == [["a", "c"], 1, 1, 1, 1]


def test_a_third_that_gets_none_of_three_seats_fails_ejr_and_pjr():
    options = [Option("a"), Option("b"), Option("c"), Option("d")]
    found = outcomes(poll(["ab"] * 4 + ["c"] * 2, "abcd"), options, Method("av", seats=3), None)
    assert found["av"]["ejr"]
    found = outcomes(poll(["abd"] * 4 + ["c"] * 2, "abcd"), options, Method("av", seats=3), None)
    assert [found[rule][axiom] for rule in ("av", "pav") for axiom in ("ejr", "pjr")] == [
        0,
        0,
        1,
        1,
    ]


@settings(max_examples=15)
@given(BALLOTS, st.lists(st.integers(1, 9), min_size=5, max_size=5), st.integers(1, 20))
def test_ratios_for_a_budget_match_brute_force_within_its_limits(ballots, costs, budget):
    cost = dict(zip(KEYS, costs, strict=True))
    options = [Option(key, Fraction(cost[key]), categories=("x",) * (key in "cd")) for key in KEYS]
    limits = {"exclusive": (("a", "b", "gone"),), "category_limits": {"x": Fraction(8)}}
    method = Method("greedy", budget=Fraction(budget), threshold=1, **limits)
    allowed = [
        set(chosen)
        for chosen in chain.from_iterable(combinations(KEYS, size) for size in range(6))
        if sum(map(cost.get, chosen)) <= budget
        and sum(cost[key] for key in chosen if key in "cd") <= 8
        and not {"a", "b"} <= set(chosen)
    ]
    for found in outcomes(poll(ballots), options, method, None).values():
        for ratio, gain in (("ur", len), ("rr", bool)):
            got, *possible = (
                sum(gain(ballot & winners) for ballot in ballots)
                for winners in [set(found["winners"]), *allowed]
            )
            assert found[ratio] == pytest.approx(got / max(possible) if max(possible) else 1)


@pytest.mark.parametrize(
    ("before", "after", "shared", "people", "linked"),
    [
        (6, 5, 5, {"before": 5, "after": 5}, True),
        (6, 5, 4, {"before": 6, "after": 5}, False),
        (6, 4, 4, {"before": 6}, False),
        (4, 0, 0, {}, False),
    ],
)
def test_no_figure_rests_on_fewer_than_five_answers(before, after, shared, people, linked):
    given = {"before": poll(["a"] * before), "after": poll(["b"] * after, first=before - shared)}
    shown, are_linked = reportable(given)
    assert ({when: len(p.answers) for when, p in shown.items()}, are_linked) == (people, linked)


@pytest.mark.parametrize(("few", "sides"), [(5, [12, 5]), (4, [16])])
def test_a_minority_of_four_is_not_shown(few, sides):
    found = compare({"after": poll(["ab"] * 12 + ["c"] * few)}, [], None, seed=1)
    assert found["sides"] == sides
    assert bool(found["polls"]["after"]["minority_shares"]) == (few == 5)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=5, max_size=200), st.integers(0, 99))
def test_every_mark_on_the_map_is_five_people_or_more_of_one_side(camps, seed):
    marks = np.random.default_rng(seed).random((2, len(camps), 5)) < 0.5
    both = [poll([{KEYS[c] for c in np.flatnonzero(row)} for row in rows]) for rows in marks]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(polls, "camps", lambda *_: camps)
        side_of = polls.sides(marks[0], seed)
    drawn, counted = opinion_map(both, side_of)["marks"], Counter()
    for mark in drawn:
        counted[mark["side"]] += mark["people"]
    assert min(mark["people"] for mark in drawn) >= 5
    assert counted == Counter(side_of.tolist())


def test_the_map_keeps_the_distance_between_two_camps_and_shows_one_joining_the_other():
    both = [poll(["ab"] * 5 + ["cd"] * 5), poll(["ab"] * 10)]
    stayed, moved = (m["places"] for m in opinion_map(both, np.repeat([0, 1], 5))["marks"])
    assert stayed[0] == stayed[1] == moved[1]
    assert np.linalg.norm(np.subtract(*moved)) == pytest.approx(2)
    assert opinion_map([poll(["ab"] * 5)], np.zeros(5, int)) is None


@settings(max_examples=30)
@given(
    st.lists(
        st.lists(st.sets(st.integers(0, 9), min_size=2), min_size=1, max_size=3),
        min_size=1,
        max_size=3,
    )
)
def test_meetings_match_a_list_of_all_pairs(rounds):
    pairs = Counter(
        pair for rooms in rounds for pair in {p for r in rooms for p in combinations(sorted(r), 2)}
    )
    graph, found = nx.Graph(list(pairs)), meetings(rounds, seed=1)
    lengths = [n for _, row in nx.all_pairs_shortest_path_length(graph) for n in row.values() if n]
    assert (found["pairs"], found["repeats"]) == (len(pairs), pairs.total() - len(pairs))
    assert len(found["drawing"]["links"]) == len(pairs)
    assert found["circles"] == nx.number_connected_components(graph)
    assert found["steps"] == pytest.approx(np.mean(lengths))
    assert found["fewest_met"] == min(degree for _, degree in graph.degree)


def test_differing_from_the_majority_by_one_tick_does_not_put_anyone_in_the_minority():
    def camp(usual, loyal, straying):
        return [usual] * loyal + [usual ^ {key} for key in "abcd"] * straying

    majority, minority = camp({"a", "b"}, 47, 7), camp({"c", "d"}, 17, 2)
    found = polls.sides(poll(majority + minority, "abcd").approvals, 0)
    assert found.tolist() == [0] * 75 + [1] * 25
