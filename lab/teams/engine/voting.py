"""From members' answers to a team's action, for many decisions at once."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lab.teams.engine.record import Whole


def decide(answers: Whole, rule: str, chance: Generator) -> tuple[Whole, Whole]:
    """The chosen action and each member's first choice. `answers` is decision, member, sample.

    A member ranks actions by how often it named them. The candidates are the actions that
    anybody named, so the work does not grow with the number of actions. Lots break ties.
    """
    candidates, counts = _tally(answers)
    firsts = _highest(counts, chance)
    named = counts.any(axis=1)
    if rule in ("plurality", "sampled_plurality"):
        scores = (firsts[:, :, None] == np.arange(named.shape[1])).sum(axis=1)
    else:
        margins = _margins(counts) * named[:, None, :]
        # A candidate's margins sum to twice its Borda score, less a constant.
        scores = (margins if rule == "borda" else np.sign(margins)).sum(axis=2)
    winners = _highest(np.where(named, scores, -np.inf), chance)
    decisions = np.arange(len(answers))
    return candidates[decisions, winners], candidates[decisions[:, None], firsts]


def _highest(whole_scores: NDArray[np.number], chance: Generator) -> Whole:
    return np.asarray((whole_scores + chance.random(whole_scores.shape)).argmax(axis=-1))


def _tally(answers: Whole) -> tuple[Whole, NDArray[np.int8]]:
    """Each decision's candidates (padded), and how often each member named each."""
    decisions, members, samples = answers.shape
    flat = answers.reshape(decisions, -1)
    order = flat.argsort(axis=1)
    ascending = np.take_along_axis(flat, order, axis=1)
    places = (np.diff(ascending, axis=1, prepend=ascending[:, :1]) > 0).cumsum(axis=1)
    width, rows = int(places.max()) + 1, np.arange(decisions)[:, None]
    candidates = np.zeros((decisions, width), np.int64)
    candidates[rows, places] = ascending
    cells = (rows * members + order // samples) * width + places
    counts = np.bincount(cells.ravel(), minlength=decisions * members * width)
    return candidates, counts.reshape(decisions, members, width).astype(np.int8)


def _margins(counts: NDArray[np.int8]) -> NDArray[np.int8]:
    """For each pair of candidates: members who rank the first higher, less those who don't."""
    decisions, members, width = counts.shape
    margins = np.zeros((decisions, width, width), np.int8)
    for member in range(members):
        margins += np.sign(counts[:, member, :, None] - counts[:, member, None, :])
    return margins
