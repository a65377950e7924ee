from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import chisquare

from deliberation.engine.simulation import committees
from deliberation.engine.simulation.committees import COUNTS, Poll
from deliberation.engine.simulation.population import draw_population
from deliberation.engine.simulation.settings import PRESETS
from elections.engine.counting import all_winning_sets, count
from elections.engine.method import Method
from tests.deliberation.simulation.polls import polls, profile_of, table

GAINS = {"av": lambda nth: 1, "cc": lambda nth: nth == 1, "pav": lambda nth: Fraction(1, nth)}


def score(rule, approvals, winners):
    totals = [0, *accumulate(GAINS[rule](nth) for nth in range(1, len(winners) + 1))]
    voters = np.bincount(approvals[:, list(winners)].sum(axis=1)).tolist()
    return sum(n * total for n, total in zip(voters, totals, strict=False))


def best_by_brute_force(rule, approvals, seats):
    every = combinations(range(approvals.shape[1]), seats)
    scores = {winners: score(rule, approvals, winners) for winners in every}
    most = max(scores.values())
    return {winners for winners in scores if scores[winners] == most}


def counted(rule, approvals, seats, seed=0):
    return tuple(sorted(COUNTS[rule](Poll(approvals, seats), np.random.default_rng(seed))))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(polls())
def test_av_cc_and_pav_are_optimal_by_brute_force(poll):
    for rule in GAINS:
        assert counted(rule, *poll) in best_by_brute_force(rule, *poll)
    assert Poll(*poll).most_represented == score("cc", poll[0], counted("cc", *poll))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(polls())
def test_equal_shares_is_a_result_of_the_elections_engine(poll):
    approvals, seats = poll
    winners = tuple(map(str, counted("mes", approvals, seats)))
    assert winners in all_winning_sets(profile_of(approvals), Method("mes", seats))


@pytest.mark.parametrize("preset", PRESETS)
def test_counts_at_the_papers_size_agree_with_the_elections_engine(preset):
    for seed in range(3):
        approvals = draw_population(PRESETS[preset], np.random.default_rng(seed)).approvals
        profile = profile_of(approvals)
        for rule in ("cc", "pav"):
            theirs = count(profile, Method(rule, 5)).score
            assert score(rule, approvals, counted(rule, approvals, 5)) == theirs
        winners = tuple(map(str, counted("mes", approvals, 5)))
        assert winners in all_winning_sets(profile, Method("mes", 5))


@pytest.mark.parametrize("rule", GAINS)
def test_every_tied_committee_has_the_same_chance(rule):
    approvals = table("abcdefg", "abc", "ad", "be", "cf", "def")
    tied = best_by_brute_force(rule, approvals, 4)
    drawn = Counter(counted(rule, approvals, 4, seed) for seed in range(600))
    assert len(tied) > 2
    assert set(drawn) == tied
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("rule", ["cc", "pav"])
def test_a_search_that_runs_out_of_steps_is_finished_exactly(rule, monkeypatch):
    monkeypatch.setattr(committees, "SEARCH_STEPS", 1)
    approvals = np.random.default_rng(2).random((20, 8)) < 0.3
    assert counted(rule, approvals, 3) in best_by_brute_force(rule, approvals, 3)
    monkeypatch.setattr(committees, "SECONDS_FOR_A_HARD_COUNT", -1)
    with pytest.raises(committees.InputError, match="fewer seats"):
        counted(rule, approvals, 3)
