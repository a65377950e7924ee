"""Whether a team will succeed, told from who has agreed with whom so far."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lab.teams.engine.record import Record

FOLDS = 5


@dataclass(frozen=True)
class Prediction:
    decisions: int
    """How many it saw of each attempt."""
    attempts: int
    """How many lasted that long."""
    accuracy: float | None = None
    base_rate: float | None = None
    """The accuracy of always guessing the commoner outcome of those attempts."""
    auc: float | None = None


def decisions_at(record: Record, percent: int) -> int:
    """A share of the median length. An attempt's own length would give away how it ends."""
    return max(1, int(np.median(record.lengths) * percent / 100))


def agreement(record: Record, decisions: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The subsets that occur, and how often each was the backers, in each attempt's start."""
    early = record.step < decisions
    subsets, columns = np.unique(record.backers[early], return_inverse=True)
    counts = np.zeros((len(record.succeeded), len(subsets)), np.int64)
    np.add.at(counts, (record.attempt[early], columns), 1)
    return subsets, counts


def predict(record: Record, decisions: int, seed: int) -> Prediction:
    """Each attempt is judged by a model that was fitted without it."""
    lasted = record.lengths >= decisions
    outcomes = record.succeeded[lasted]
    rarer = int(min(outcomes.sum(), (~outcomes).sum()))
    if rarer < FOLDS:
        return Prediction(decisions, len(outcomes))
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import StratifiedKFold
    from threadpoolctl import threadpool_limits

    # Scaled so that their spread, and so the penalty's effect, is the same at every length.
    features = agreement(record, decisions)[1][lasted] / np.sqrt(decisions)
    # The splitter takes only 32 bits of seed.
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed % 2**32)
    right, aucs = 0, []
    with threadpool_limits(1):
        for known, unseen in folds.split(features, outcomes):
            fitted = LogisticRegression(max_iter=1000).fit(features[known], outcomes[known])
            log_odds = fitted.decision_function(features[unseen])
            right += int(((log_odds > 0) == outcomes[unseen]).sum())
            aucs.append(roc_auc_score(outcomes[unseen], log_odds))
    total = len(outcomes)
    return Prediction(decisions, total, right / total, 1 - rarer / total, float(np.mean(aucs)))
