from collections import Counter
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.multivariate.pca import PCA

from negotiation.engine import bargaining
from negotiation.engine.scenario import Preferences
from studies.engine import associations, job_offers
from studies.engine.job_offers import Terms
from studies.engine.salary import Sample, analyse, gather
from tests.studies.salary.people import PLANTED, salary, sample

BRIEF = Terms(deadline=2)  # For tests that claim nothing about the deals that agents reach.


def pick(rows, measure, issue="", condition=""):
    return next(r for r in rows if (r.measure, r.issue, r.condition) == (measure, issue, condition))


def test_planted_effects_are_found_and_cost_the_cautious_salary():
    people = sample(salary(PLANTED), 129)
    found = analyse(people, BRIEF)
    toughness = pick(found.caution, "toughness", "salary", "five_years")
    assert toughness.test.r < -0.3
    assert toughness.corrected < 0.01
    assert pick(found.caution, "toughness", "stock", "five_years").corrected > 0.05
    gap = pick(found.gaps, "nash", "salary", "five_years")
    assert gap.test.estimate < -0.3
    assert gap.corrected < 0.05
    # The effect is in the curves alone.
    assert pick(found.gaps, "straight", "salary", "five_years").corrected > 0.05
    assert min(dimension.standing.corrected for dimension in found.dimensions) < 0.001

    pair = next(pair for pair in found.groups if "woman" in (pair.first, pair.second))
    genders = np.array(people.groups["gender"])
    first, second = (people.caution[genders == name] for name in (pair.first, pair.second))
    contrast = pick(pair.contrasts, "caution")
    assert contrast.test.p == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)
    assert contrast.normality[0] == pytest.approx(stats.shapiro(first).pvalue)
    assert contrast.corrected < 0.05
    assert (contrast.test.estimate > 0) == (pair.second == "woman")
    for condition in found.conditions:
        assert condition.tally.pairs == condition.tally.negotiations == 129 * 128
        for issue in condition.issues:
            assert issue.explained["both"] > max(issue.explained["weight"], 0.5)


def test_with_nothing_planted_nothing_is_clear():
    found = analyse(sample(salary(), 60), BRIEF)
    tests = [*found.gaps, *found.caution, *(d.standing for d in found.dimensions)]
    tests += [contrast for pair in found.groups for contrast in pair.contrasts]
    assert len(tests) == 18 + 18 + 4 + 2 * 8
    assert min(test.corrected for test in tests) > 0.05


def test_each_workers_levels_are_those_of_meeting_the_bosses_one_by_one():
    people = [
        Preferences((70, 30), ((0, 0.8, 1), (0.1, 0.3, 0.9))),
        Preferences((20, 80), ((0, 0.2, 1), (0, 0.7, 1))),
        Preferences((55, 45), ((0.1, 0.55, 0.9), (0, 0.45, 1))),
    ]
    found = job_offers.offers(people, Terms("boulware", "conceder"))
    for place, worker in enumerate(people):
        bosses = [person.as_boss() for person in people if person is not worker]
        best = [
            max(product(range(3), repeat=2), key=lambda o, b=b: worker.utility(o) * b.utility(o))
            for b in bosses
        ]
        assert found.nash[place] == pytest.approx(np.mean(best, axis=0) + 1)
        # A lot says who opens, so either opener will do.
        deals = [
            [
                bargaining.negotiate(worker, b, "boulware", "conceder", opener=o).outcome
                for o in (0, 1)
            ]
            for b in bosses
        ]
        possible = [(np.mean(two, axis=0) + 1).tolist() for two in product(*deals)]
        assert found.negotiated[place].tolist() in possible
    assert found.toughness[0, 0] == pytest.approx((2 * 0.8 + 3) / 1.8)


def test_regressions_components_and_correlations_agree_with_statsmodels():
    table = np.random.default_rng(1).normal(size=(40, 4)) @ np.triu(np.ones((4, 4)))
    fit = sm.OLS(table[:, 3], sm.add_constant(table[:, :2])).fit()
    explained = associations.adjusted_r_squared(table[:, 3], table[:, 0], table[:, 1])
    assert explained == pytest.approx(fit.rsquared_adj)
    peer = PCA(table, standardize=False)
    parts = associations.components(table)
    assert [part.share for part in parts] == pytest.approx(peer.eigenvals / peer.eigenvals.sum())
    assert np.abs([part.loadings for part in parts]) == pytest.approx(np.abs(peer.loadings.T))
    table[0, 0] = np.nan
    line = sm.OLS(table[1:, 1], sm.add_constant(table[1:, 0])).fit()
    link = associations.correlate(table[:, 0], table[:, 1])
    assert (link.n, link.r**2, link.p) == pytest.approx((39, line.rsquared, line.pvalues[1]))


def test_identical_people_and_missing_measures_give_no_test_and_no_error():
    person, nothing = Preferences((100,), ((0, 1, 1),)), np.full(6, np.nan)
    found = analyse(Sample(["pay"], {"": [person] * 6}, nothing, nothing, {"q": [""] * 6}), Terms())
    assert found.gaps == found.groups == found.dimensions == []
    assert {link.test.r for link in found.caution} == {None}
    assert set(found.conditions[0].issues[0].explained.values()) == {None}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(2, 30), st.integers(1, 1000), st.integers(0, 9))
def test_everybody_is_worker_and_boss_equally_often_and_never_their_own(people, most, seed):
    pairs = job_offers.meetings(people, seed, most).tolist()
    assert len({(a, b) for a, b in pairs if a != b}) == len(pairs) <= max(most, people)
    even = dict.fromkeys(range(people), len(pairs) // people)
    assert Counter(a for a, _b in pairs) == Counter(b for _a, b in pairs) == even
    assert (len(pairs) == people * (people - 1)) == (most >= people * (people - 1) or people == 2)


def test_a_chart_keeps_everybody_and_their_mean():
    x, y = np.random.default_rng(0).normal(size=(2, 500))
    across, up, people = np.array(gather(x, y)).T
    assert (people.sum(), across @ people, up @ people) == pytest.approx((500, x.sum(), y.sum()))
