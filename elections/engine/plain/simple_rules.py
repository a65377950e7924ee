"""Greedy, Phragmén, PAV and CC by their definitions."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.plain.election import Election


def most_votes(election: Election, already: Sequence[str] | None = None) -> list[str]:
    winners = list(already or ())
    for option in sorted(election.options, key=election.score.__getitem__, reverse=True):
        if not election.may_join(winners, option):
            continue
        if election.cost[option] <= election.left(winners):
            winners.append(option)
        elif already is None and not election.method.skip_misfits:
            break
    return winners


def committee_score(election: Election, committee: Collection[str]) -> Rational:
    voters = Counter[int]()
    for found, weight in zip(election.winners_per_ballot(committee), election.weights, strict=True):
        voters[min(found, 1) if election.method.rule == "cc" else found] += weight
    return sum(mpq(n, nth) for found, n in voters.items() for nth in range(1, found + 1))


def best_committee(election: Election) -> list[str]:
    def score(committee: tuple[str, ...]) -> Rational:
        election.deadline.check()
        return committee_score(election, committee)

    seats = min(int(election.budget), len(election.options))
    return list(max(combinations(election.options, seats), key=score))


def sequential_pav(election: Election) -> list[str]:
    winners: list[str] = []
    while election.left(winners) and (rest := [c for c in election.options if c not in winners]):
        election.deadline.check()
        winners.append(max(rest, key=lambda c: committee_score(election, [*winners, c])))
    return winners


def phragmen(
    election: Election, already: Sequence[str] = (), start: Sequence[Rational] | None = None
) -> list[str]:
    """`start` holds each ballot's load where this completes Equal Shares."""
    winners, loads = list(already), list(start or [mpq(0)] * len(election.weights))
    options = [c for c in election.options if election.cost[c] <= election.budget]
    if start is not None:
        options = [c for c in options if election.cost[c] > 0]

    def new_load(option: str) -> Rational:
        election.deadline.check()
        if not election.votes[option]:
            return math.inf
        carried = sum(loads[b] * election.weights[b] for b in election.supporters[option])
        return (election.cost[option] + carried) / election.votes[option]

    while offers := {c: new_load(c) for c in options if election.may_join(winners, c)}:
        least = min(offers.values())
        level = [c for c in offers if offers[c] == least]
        if any(election.cost[c] > election.left(winners) for c in level):
            break
        winners.append(level[0])
        for ballot in election.supporters[level[0]]:
            loads[ballot] = least
    return winners
