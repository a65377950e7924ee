"""A prediction finds a planted sign, and can see neither the future nor its own answers."""

import numpy as np

from lab.teams.engine.prediction import agreement, decisions_at, predict
from lab.teams.engine.record import Record


def record_of(votes, succeeded):
    """`votes` is attempt, step, member. Action 0 is always chosen."""
    attempt, step = np.divmod(np.arange(votes[..., 0].size), votes.shape[1])
    return Record(attempt, step, votes.reshape(len(step), -1), np.zeros_like(step), succeeded)


def test_agreement_counts_each_subset_in_the_first_decisions():
    votes = np.array([[[0, 0, 1], [0, 0, 2], [0, 0, 0]], [[3, 0, 0], [0, 0, 1], [0, 0, 0]]])
    subsets, counts = agreement(record_of(votes, np.array([True, False])), 2)
    assert subsets.tolist() == [0b011, 0b110]
    assert counts.tolist() == [[2, 0], [1, 1]]


def test_a_late_sign_is_found_only_once_it_has_been_seen():
    succeeded = np.arange(100) < 70
    votes = np.zeros((100, 10, 2), int)
    votes[~succeeded, 5:, 1] = 1
    record = record_of(votes, succeeded)
    early, late = predict(record, 5, 0), predict(record, 10, 2**40)
    assert (early.accuracy, early.base_rate, early.auc) == (0.7, 0.7, 0.5)
    assert (late.accuracy, late.base_rate, late.auc) == (1, 0.7, 1)


def test_noise_that_could_be_learnt_by_heart_foretells_nothing():
    votes = np.random.default_rng(0).integers(2, size=(200, 20, 10))
    assert predict(record_of(votes, np.arange(200) < 100), 20, 0).accuracy < 0.62


def test_attempts_that_have_ended_are_left_out_and_too_few_give_no_figure():
    lengths = np.array([2] * 10 + [8] * 20)
    step = np.concatenate([np.arange(length) for length in lengths])
    zeros = np.zeros_like(step)
    record = Record(np.repeat(np.arange(30), lengths), step, zeros[:, None], zeros, lengths > 2)
    assert decisions_at(record, 50) == 4
    assert (predict(record, 2, 0).attempts, predict(record, 4, 0).attempts) == (30, 20)
    assert predict(record, 2, 0).auc == 0.5
    assert predict(record, 4, 0).accuracy is None
