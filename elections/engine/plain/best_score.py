"""A best PAV or CC committee, for ballots that are too many for abcvoting's solver.

Each further winner is worth no more to a voter than the last. So no way to fill the last seats
adds more than the candidates who would each add most if they came next. A branch that cannot beat
the best so far even then is dropped. Scores are whole numbers, so nothing is rounded.
"""

import math

import numpy as np

from elections.engine.plain.election import Election


def a_best_committee(election: Election) -> list[str]:
    ids, weights = election.options, np.array(election.weights, np.int64)
    seats = min(int(election.budget), len(ids))
    supporters = {c: np.array([*election.supporters[c]], np.int64) for c in ids}
    scale = math.lcm(*range(1, seats + 1))
    is_pav = election.method.rule == "pav"
    fits = scale * (seats + 1) * int(weights.sum()) < 2**62
    gains = np.array(
        [scale // nth if is_pav or nth == 1 else 0 for nth in range(1, seats + 2)],
        np.int64 if fits else object,
    )
    best: tuple[int, list[str]] = (-1, [])

    def search(chosen: list[str], score: int, found: np.ndarray, rest: list[str]) -> None:
        nonlocal best
        election.deadline.check()
        if not (needed := seats - len(chosen)):
            best = max(best, (score, chosen))
            return
        offers = gains[found] * weights
        adds = {c: int(offers[supporters[c]].sum()) for c in rest}
        rest = sorted(rest, key=adds.__getitem__, reverse=True)
        for place, option in enumerate(rest[: len(rest) - needed + 1]):
            if score + sum(adds[c] for c in rest[place : place + needed]) <= best[0]:
                return
            more = found.copy()
            more[supporters[option]] += 1
            search([*chosen, option], score + adds[option], more, rest[place + 1 :])

    search([], 0, np.zeros(len(weights), np.int64), ids)
    return best[1]
