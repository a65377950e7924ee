from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from studies.engine.differences import holm, independent, paired
from studies.engine.summaries import Summary, reliability, summarise
from tests.studies.data.designs import FIRST, RATINGS, SECOND

ratings = st.lists(st.integers(1, 5), min_size=2, max_size=12)


def test_the_sleep_data_give_what_r_prints():
    welch, ranks = independent(FIRST, SECOND).means, independent(FIRST, SECOND).ranks
    assert (welch.t, welch.df, welch.p) == pytest.approx((1.8608, 17.776, 0.07939), rel=1e-4)
    assert welch.interval == pytest.approx((-0.2054832, 3.3654832))
    assert (100 - ranks.statistic, ranks.p) == pytest.approx((25.5, 0.06933), rel=1e-4)
    within = paired([*FIRST, np.nan, 1], [*SECOND, 9, np.nan])
    assert within.sizes == (10, 10)
    assert (within.means.t, within.means.p) == pytest.approx((4.0621, 0.002833), rel=1e-4)
    assert within.means.interval == pytest.approx((0.7001142, 2.4598858))
    assert within.means.effect == pytest.approx(1.58 / 1.229995)
    assert within.ranks.p == pytest.approx(2 / 2**9)  # All nine who changed slept more.
    assert summarise(SECOND).interval == pytest.approx((0.8976775, 3.7623225))


def test_intervals_of_effect_sizes_cover_the_truth_with_unequal_groups_and_spreads():
    chance, covered = np.random.default_rng(1), []
    for _ in range(300):
        apart = independent(chance.normal(0, 1, 60), chance.normal(1, 2, 25))
        within = paired(np.zeros(60), chance.normal(0.4, 1, 60))
        truths = [
            (apart.means, 1 / 2.5**0.5),
            (within.means, 0.4),
            (apart.ranks, 2 * stats.norm.cdf(1 / 5**0.5) - 1),
            (within.ranks, 2 * stats.norm.cdf(0.4 * 2**0.5) - 1),
        ]
        covered.append([t.effect_interval[0] < true < t.effect_interval[1] for t, true in truths])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 4, abs=0.04)  # 3 SE


@settings(max_examples=40)
@given(ratings, ratings)
def test_rank_effect_is_wins_less_losses_and_swapping_groups_turns_signs(a, b):
    there, back = independent(a, b), independent(b, a)
    assert bool(there.ranks) == (len({*a, *b}) > 1)
    if there.ranks:
        assert there.ranks.effect == pytest.approx(
            np.mean([np.sign(y - x) for x, y in product(a, b)])
        )
    if there.means:
        assert (there.means.effect, there.means.p) == pytest.approx(
            (-back.means.effect, back.means.p)
        )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("a", "b"), [([], []), ([1], [2]), ([3, 3], [3, 3]), ([1, 1], [2, 2]), ([np.nan] * 2, [1, 2])]
)
def test_too_little_data_gives_no_test_rather_than_a_false_one(a, b):
    assert independent(a, b).means is paired(a, b).means is None


def test_rounding_errors_are_not_taken_for_spread():
    assert paired([0.1, 0.2, 0.7], [0.3, 0.4, 0.9]).means is None


def test_holm_counts_a_test_that_could_not_be_run():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.02, None]) == [0.04, None]
    assert holm([]) == []
    tied = [0.3, 0.001, 0.02, 0.02, 0.9, 0.6]
    assert holm(tied) == pytest.approx(multipletests(tied, method="holm")[1])


def test_alpha_is_shrout_and_fleiss_figure():
    found = reliability([*RATINGS, [1, np.nan, 9, 1]])
    assert (found.n, found.alpha, *found.interval) == pytest.approx(
        (6, 0.9093155, 0.6756747, 0.9858917), abs=1e-7
    )
    rest = np.cov(np.array(RATINGS)[:, 1:].T)
    assert found.items[0].alpha_without == pytest.approx(1.5 * (1 - rest.trace() / rest.sum()))
    assert reliability([[1, 1]] * 5).alpha is None
    assert summarise([np.nan]) == Summary(0)
