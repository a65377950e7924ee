import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.population.engine.families import family_sizes
from lab.population.engine.fitting import Margin, apportion, fit, round_table, shares


def test_fitting_agrees_with_a_poisson_regression():
    """The fitted table is the log-linear model of the margins, with the seed as its offset."""
    from statsmodels.genmod.families import Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    seed, truth = np.random.default_rng(0).uniform(1, 50, (2, 24))
    axes = np.indices((2, 3, 4)).reshape(3, -1)
    design = np.hstack([np.eye(places.max() + 1)[places][:, 1:] for places in axes] + [[[1]] * 24])
    expected = GLM(truth, design, Poisson(), offset=np.log(seed)).fit(tol=1e-12).mu
    margins = [Margin(places, np.bincount(places, truth)) for places in axes]
    assert fit(seed, margins) == pytest.approx(expected, abs=1e-5)


def test_margins_that_cannot_both_be_met_leave_the_last_one_met():
    rows, columns = np.indices((2, 2))
    margins = [Margin(columns, np.array([0.0, 10])), Margin(rows, np.array([4.0, 6]))]
    assert fit(np.eye(2), margins) == pytest.approx(np.diag([4, 6]))


def test_largest_remainder():
    # Quotas 4.7, 1.6, 1.58, 1.2, 0.61 and 0.31.
    assert apportion(np.array([470.0, 160, 158, 120, 61, 31]), 10).tolist() == [5, 2, 1, 1, 1, 0]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 6))
def test_rounding_keeps_rows_columns_and_zeros(seed, rows, levels):
    chance = np.random.default_rng(seed)
    # A mean of whole tables with the same margins has those whole margins too.
    blocks, group = np.arange(rows) % 2, chance.permutation(np.arange(4 * rows) % rows)
    level, cells = chance.integers(levels, size=len(group)), np.zeros((rows, levels))
    for weight in shares(chance.random(3)):
        for block in (0, 1):
            level[blocks[group] == block] = chance.permutation(level[blocks[group] == block])
        np.add.at(cells, (group, level), weight)
    rounded = round_table(cells, blocks)
    assert (np.abs(rounded - cells) < 1 - 1e-9).all()
    assert rounded.sum(axis=1).tolist() == [4] * rows
    for block in (0, 1):
        assert rounded[blocks == block].sum(0) == pytest.approx(cells[blocks == block].sum(0))


def test_a_rare_level_survives_many_small_groups():
    rounded = round_table(np.tile([0.9, 0.1], (100, 1)), np.arange(100))
    assert rounded.sum(axis=0).tolist() == [90, 10]


def test_families_have_the_published_shares_of_sizes():
    """Half with one child and half with two hold 300 children in 100 + 100 families."""
    assert sorted(family_sizes(300, np.array([0, 0.5, 0.5]))) == [1] * 100 + [2] * 100
    for children in range(20):
        assert sum(family_sizes(children, np.array([0, 0, 0.3, 0.7]))) == children
