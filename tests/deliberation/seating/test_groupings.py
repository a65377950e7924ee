from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deliberation.engine.groupings import GROUPINGS, golfer, repeats, schedule
from deliberation.engine.opinions import camps
from foundation.messages import InputError


def counted_by_hand(rounds):
    pairs = Counter(p for groups in rounds for g in groups for p in combinations(sorted(g), 2))
    return sum(pairs.values()) - len(pairs)


def widest_gap(rounds, column):
    counts = (
        [sum(column[person] == value for person in group) for group in groups]
        for groups in rounds
        for value in set(column)
    )
    return max(max(each) - min(each) for each in counts)


def assert_everyone_sits_once(rounds, people):
    for groups in rounds:
        assert sorted(person for group in groups for person in group) == list(range(people))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1


@settings(max_examples=80)
@given(st.data(), st.sampled_from(list(GROUPINGS)), st.integers(1, 40), st.integers(1, 5))
def test_everyone_sits_once_a_round_in_even_groups_the_same_for_a_seed(data, name, people, rounds):
    groups, seed = data.draw(st.integers(1, people)), data.draw(st.integers())
    column = st.lists(st.sampled_from("abc"), min_size=people, max_size=people)
    traits = data.draw(st.lists(column, max_size=2))
    seated = schedule(people, groups, rounds, name, seed, traits, effort=0.001)
    assert_everyone_sits_once(seated, people)
    assert [len(each) for each in seated] == [1 if name == "large" else groups] * rounds
    assert seated == schedule(people, groups, rounds, name, seed, traits, effort=0.001)
    assert repeats(seated) == counted_by_hand(seated)
    if not GROUPINGS[name].changes:
        assert seated == seated[:1] * rounds
    if len(traits) == 1 and name in ("heterogeneous", "golfer"):
        assert widest_gap(seated, traits[0]) <= 1


@pytest.mark.parametrize(
    ("people", "groups", "rounds", "most"),
    [(100, 10, 5, 50), (60, 10, 5, 0), (96, 16, 6, 0), (1000, 100, 5, 0)],
)
def test_golfer_meets_its_targets_with_a_third_of_its_steps(people, groups, rounds, most):
    seated = schedule(people, groups, rounds, "golfer", 0, effort=0.3)
    assert_everyone_sits_once(seated, people)
    assert counted_by_hand(seated) <= most


@pytest.mark.parametrize("order", [2, 3, 4, 5, 7, 8, 9, 11, 16])
def test_a_finite_plane_has_everyone_meet_everyone_once_with_no_search(order):
    assert counted_by_hand(schedule(order**2, order, order + 1, "golfer", 1, effort=0)) == 0
    assert counted_by_hand(schedule(order**2 - 1, order, order, "golfer", 1, effort=0)) == 0


def test_golfer_keeps_apart_those_who_have_met():
    before = schedule(30, 6, 2, "iterative-random", 5)
    met = np.zeros((30, 30), int)
    for group in before[0] + before[1]:
        met[np.ix_(group, group)] += 1
    unaware, aware = (schedule(30, 6, 1, "golfer", 1, met=known) for known in (None, met))
    assert counted_by_hand(before + aware) == counted_by_hand(before)
    assert counted_by_hand(before + unaware) > counted_by_hand(before)


@pytest.mark.parametrize("name", ["heterogeneous", "golfer"])
def test_several_columns_are_all_spread_evenly(name):
    traits = [np.random.default_rng(kinds).integers(kinds, size=83).tolist() for kinds in (2, 3, 5)]
    seated = schedule(83, 9, 3, name, 0, traits, effort=0.05)
    assert [widest_gap(seated, column) for column in traits] == [1, 1, 1]


def test_six_columns_are_spread_evenly_over_a_large_crowd_in_few_steps():
    traits = np.random.default_rng(0).integers([[18], [2], [5], [4], [3], [3]], size=(6, 4000))
    (seated,) = schedule(4000, 500, 1, "heterogeneous", 0, traits.tolist(), effort=0.2)
    assert_everyone_sits_once([seated], 4000)
    assert [widest_gap([seated], column) for column in traits.tolist()] == [1] * 6


def test_halving_a_crowd_keeps_every_column_even(monkeypatch):
    monkeypatch.setattr(golfer, "MOST_GROUPS", 60)
    traits = np.random.default_rng(1).integers([[18], [2], [4]], size=(3, 400)).tolist()
    seated = schedule(400, 50, 2, "golfer", 0, traits, effort=0.05)
    assert [widest_gap(seated, column) for column in traits] == [1, 1, 1]


def test_a_crowd_too_big_for_one_search_is_still_even_and_without_repeats(monkeypatch):
    monkeypatch.setattr(golfer, "MOST_GROUPS", 60)
    column = [person % 7 < 2 for person in range(203)]
    seated = schedule(203, 51, 3, "golfer", 0, [column], effort=0.05)
    assert_everyone_sits_once(seated, 203)
    assert (counted_by_hand(seated), widest_gap(seated, column)) == (0, 1)


@settings(max_examples=60)
@given(st.text("abc", min_size=4, max_size=7), st.integers(2, 4))
def test_like_with_like_mixes_as_few_groups_as_brute_force(kinds, groups):
    def mixed(rooms):
        return sum(len(set(room)) > 1 for room in rooms)

    orders = set(permutations(kinds))
    fewest = min(mixed(order[start::groups] for start in range(groups)) for order in orders)
    (seated,) = schedule(len(kinds), groups, 1, "homogeneous", 0, [kinds])
    assert mixed([kinds[person] for person in group] for group in seated) == fewest


@pytest.mark.parametrize("counts", [(22, 40, 11), (40, 33), (80, 20), (110, 120)])
def test_like_with_like_never_mixes_where_even_sizes_allow_it(counts):
    column = [kind for kind, count in enumerate(counts) for _ in range(count)]
    groups = {73: 7, 100: 10, 230: 21}[len(column)]
    (seated,) = schedule(len(column), groups, 1, "homogeneous", 0, [column])
    assert all(len({column[person] for person in group}) == 1 for group in seated)


@pytest.mark.parametrize("sizes", [(0, 1, 1), (5, 0, 1), (5, 6, 1), (5, 2, 0), (5, 2, 31)])
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(InputError):
        schedule(*sizes, "golfer", 0)


def test_planted_camps_are_found_largest_first_in_any_order():
    lots = np.random.default_rng(0)
    camp = lots.permutation([0] * 30 + [1] * 18 + [2] * 9)
    ballots = (np.arange(18) // 6 == camp[:, None]) ^ (lots.random((57, 18)) < 0.05)
    assert camps(ballots, 1).tolist() == camp.tolist()
    assert camps(ballots[::-1], 1).tolist() == camp[::-1].tolist()


@pytest.mark.parametrize("shape", [(0, 3), (2, 3), (5, 0), (5, 3)])
def test_too_few_or_equal_ballots_make_one_camp(shape):
    assert camps(np.ones(shape, bool), 0).tolist() == [0] * shape[0]
