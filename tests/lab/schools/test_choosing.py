import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

from lab.schools.engine import choosing


@pytest.mark.parametrize(
    ("share", "ideal", "expected"),
    [(0, 0.5, 0), (0.25, 0.5, 0.5), (0.5, 0.5, 1), (0.75, 0.5, 0.8), (1, 0.5, 0.6), (1, 1, 1),
     (0, 0, 1), (0.5, 0, 0.8)],
)  # fmt: skip
def test_a_mix_appeals_most_at_the_ideal(share, ideal, expected):
    assert choosing.appeal(np.array([share]), np.array([ideal]), 0.6) == pytest.approx([expected])


def test_nearness_runs_from_the_farthest_school_to_the_nearest():
    times = np.array([[2.0, 3, 6], [4, 4, 4]])
    assert choosing.nearness(times).tolist() == [[1, 0.75, 0], [1, 1, 1]]


@pytest.mark.parametrize(("form", "expected"), [("sum", 0.203125), ("product", 0.5**2.5)])
def test_the_two_utilities(form, expected):
    utility = choosing.utility(np.array([1 / 16]), np.array([1 / 4]), 0.25, form)
    assert utility == pytest.approx([expected])


@settings(max_examples=40, derandomize=True)
@given(
    st.lists(st.permutations(range(4)), min_size=3, max_size=3),
    st.lists(st.integers(0, 4), min_size=4, max_size=4),
    st.lists(st.integers(0, 2), max_size=16),
)
def test_each_pupil_takes_the_best_school_that_still_has_room(rankings, capacities, queue):
    queue = queue[: sum(capacities)]
    seats = choosing.serial_dictatorship(queue, rankings, capacities)
    assert len(seats) == len(queue)
    for turn, kind in enumerate(queue):
        with_room = [s for s in rankings[kind] if seats[:turn].count(s) < capacities[s]]
        assert seats[turn] == with_room[0]


def test_equal_utilities_share_a_rank():
    utilities = np.random.default_rng(0).integers(0, 9, (5, 30)) / 9
    assert (choosing.ranks(utilities) == rankdata(-utilities, "dense", axis=1) - 1).all()


def test_neither_a_pupils_nor_a_schools_place_in_the_list_is_an_advantage():
    rng, kinds = np.random.default_rng(1), np.array([0, 1])

    def share_seated_first(utilities, capacities):
        ranked = choosing.ranks(np.array(utilities))
        draws = [choosing.lottery(ranked, kinds, capacities, rng) for _ in range(400)]
        return np.mean([schools[queue == 0] == 0 for queue, schools in draws])

    assert share_seated_first([[1, 0], [1, 0]], [1, 1]) == pytest.approx(0.5, abs=0.1)
    assert share_seated_first([[1, 1], [1, 1]], [2, 2]) == pytest.approx(0.5, abs=0.1)


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), max_size=6))
def test_the_index_of_two_groups_is_the_usual_one(rows):
    rows = [*rows, (1, 2)]
    first, second = map(sum, zip(*rows, strict=True))
    usual = sum(abs(a / first - b / second) for a, b in rows) / 2
    assert choosing.dissimilarity(np.array(rows)) == pytest.approx(usual)


def test_the_index_of_three_groups():
    assert choosing.dissimilarity(np.diag([3, 5, 9])) == pytest.approx(1)
    assert choosing.dissimilarity(np.array([[1, 2, 3], [2, 4, 6]])) == pytest.approx(0)
    # Three must move here, where twelve would if each group had its own school.
    uneven = np.array([[3, 1, 2], [2, 3, 1], [1, 2, 3]])
    assert choosing.dissimilarity(uneven) == pytest.approx(3 / 12)
