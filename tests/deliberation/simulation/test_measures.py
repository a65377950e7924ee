from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings

from deliberation.engine import measures
from elections.engine import proportionality
from tests.deliberation.simulation.polls import polls, profile_of, table

BALLOTS = table("abcd", "ab", "ab", "abc", "cd", "d")
MINORITY = np.array([False, False, False, True, True])


def test_measures_of_a_poll_worked_by_hand():
    assert measures.utilitarian_ratio(BALLOTS, [0, 3]) == 5 / 6
    assert measures.utilitarian_ratio(BALLOTS, [0, 3], best=10) == 1 / 2
    assert measures.representation_ratio(BALLOTS, [0, 1]) == 3 / 5
    assert measures.satisfaction(BALLOTS, [0, 1]) == 6 / 5
    assert measures.utility_variance(BALLOTS) == pytest.approx(0.24)
    assert measures.disagreement(BALLOTS, MINORITY) == pytest.approx(5.5 / 6)
    assert measures.minority_options(BALLOTS, MINORITY).tolist() == [False, False, True, True]


def test_empty_ballots_and_a_missing_side_divide_nothing_by_zero():
    empty = table("ab", "", "")
    assert measures.utilitarian_ratio(empty, [0]) == measures.representation_ratio(empty, [0]) == 1
    assert measures.disagreement(empty, np.array([True, False])) is None
    assert measures.disagreement(BALLOTS, np.zeros(5, bool)) is None
    assert measures.Groups(BALLOTS, 0).have_ejr([])


def test_winners_shared_out_within_a_group_meet_pjr_but_not_ejr():
    ballots = table("abxy", "abx", "aby")
    assert measures.Groups(ballots, 2).have_pjr([2, 3])
    assert not measures.Groups(ballots, 2).have_ejr([2, 3])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(polls())
def test_ejr_and_pjr_agree_with_the_elections_engine(poll):
    approvals, seats = poll
    profile = profile_of(approvals)
    for winners in list(combinations(range(approvals.shape[1]), seats))[::7]:
        named = [str(winner) for winner in winners]
        ejr = proportionality.ejr_violation(profile, named, seats) is None
        pjr = proportionality.pjr_violation(profile, named, seats) is None
        assert measures.Groups(approvals, seats).have_ejr(winners) == ejr
        assert measures.Groups(approvals, seats).have_pjr(winners) == pjr


def test_disagreement_is_the_mean_over_pairs():
    approvals, minority = np.random.default_rng(1).random((30, 6)) < 0.3, np.arange(30) < 9
    pairs = [
        1 - (a & b).sum() / min(a.sum(), b.sum())
        for a, b in product(approvals[minority], approvals[~minority])
        if a.any() and b.any()
    ]
    assert measures.disagreement(approvals, minority) == pytest.approx(np.mean(pairs))
