"""Camps of opinion, found in approval ballots."""

import numpy as np
from numpy.typing import NDArray

SAMPLE = 1000
"""Ballots on which a number of camps is judged, since that compares every pair."""


def clusters(approvals: np.ndarray, seed: int, most: int = 4) -> NDArray[np.int64]:
    """Label each row with its camp, 0 for the largest.

    This is k-means, with the k from 2 to `most` that has the best silhouette. There is one camp if
    everyone agrees, or if there are fewer than three people.
    """
    ballots = np.asarray(approvals, np.float64)
    best, labels = -np.inf, np.zeros(len(ballots), np.int64)
    if len(ballots) < 3 or not ballots.size:
        return labels
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    # Sorted, so that the order in which people answered changes nothing.
    distinct, place, copies = np.unique(ballots, axis=0, return_inverse=True, return_counts=True)
    sample = np.random.default_rng(seed % 2**32).permutation(np.sort(place))[:SAMPLE]
    for count in range(2, min(most, len(distinct), len(ballots) - 1) + 1):
        search = KMeans(count, n_init=5, random_state=seed % 2**32)
        found = search.fit_predict(distinct, sample_weight=copies)
        if len(set(found[sample])) > 1:
            score = silhouette_score(distinct[sample], found[sample])
            if score > best:
                best, labels = score, found[place]
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels]
