"""Camps of opinion, found by k-means."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

type Labels = NDArray[np.int64]

SAMPLE = 1000
"""Rows on which a number of groups is judged, since a silhouette compares every pair."""


def camps(approvals: np.ndarray, seed: int, most: int = 4) -> Labels:
    """Label each approval ballot with its camp, 0 for the largest.

    The number of camps is chosen by AIC. With few options, many ballots are equal, so a silhouette
    would make a camp of those who differ from the majority by one tick.
    """
    return _best_split(approvals, seed, most, _latent_class_fit)


def clusters(points: np.ndarray, seed: int, most: int = 4) -> Labels:
    """The same for measurements, with the number of clusters that has the best silhouette."""
    from sklearn.metrics import silhouette_score

    return _best_split(points, seed, most, silhouette_score)


def _best_split(
    rows: np.ndarray, seed: int, most: int, judge: Callable[[np.ndarray, Labels], float]
) -> Labels:
    """Into 2 to `most` groups, or one if all rows are equal or there are fewer than three."""
    rows = np.asarray(rows, np.float64)
    best, labels = -np.inf, np.zeros(len(rows), np.int64)
    if len(rows) < 3 or not rows.size:
        return labels
    from sklearn.cluster import KMeans

    # Sorted, so that the order in which people answered changes nothing.
    distinct, place, copies = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
    sample = np.random.default_rng(seed % 2**32).permutation(np.sort(place))[:SAMPLE]
    for count in range(2, min(most, len(distinct), len(rows) - 1) + 1):
        search = KMeans(count, n_init=5, random_state=seed % 2**32)
        found = search.fit_predict(distinct, sample_weight=copies)
        if len(set(found[sample])) > 1:
            score = judge(distinct[sample], found[sample])
            if score > best:
                best, labels = score, found[place]
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels]


def _latent_class_fit(ballots: np.ndarray, labels: Labels) -> float:
    """−AIC/2 of a mixture in which each camp ticks each option at a rate of its own."""
    members = np.unique(labels)[:, None] == labels
    sizes = members.sum(axis=1)
    rates = (members @ ballots + 0.5) / (sizes[:, None] + 1)  # Never quite 0 or 1.
    by_camp = ballots @ np.log(rates).T + (1 - ballots) @ np.log(1 - rates).T
    likelihood = np.logaddexp.reduce(by_camp + np.log(sizes / len(ballots)), axis=1).sum()
    return float(likelihood - (rates.size + len(sizes) - 1))
