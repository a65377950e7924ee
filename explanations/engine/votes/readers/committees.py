"""Reasons under PAV and CC: solve again with a loser forced in, or a winner forced out."""

from dataclasses import replace

import numpy as np

from elections.engine.deadline import OutOfTime
from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count
from elections.engine.rules.committee_search import NOBODY, Committee
from elections.engine.rules.thiele import search_for
from elections.engine.turns import winners_of
from explanations.engine.votes.facts import Reason, Swap
from explanations.engine.votes.readers import Reader


def reader(problem: Problem, count: Count) -> Reader:
    profile, search = problem.profile, search_for(problem)
    winners = frozenset(winners_of(problem, count.steps))

    def served(committee: Committee) -> np.ndarray:
        found = profile.chosen_among(problem.named(committee))
        return np.minimum(found, 1) if problem.method.rule == "cc" else found

    def swap_to(other: Committee) -> Swap:
        change, weights = served(other) - served(winners), profile.ballots.weights
        return Swap(
            leaving=problem.named(sorted(winners - other)),
            joining=problem.named(sorted(other - winners)),
            score_lost=to_fraction(search.score(winners) - search.score(other)),
            voters_gaining=int(weights[change > 0].sum()),
            voters_losing=int(weights[change < 0].sum()),
        )

    def read(reason: Reason) -> Reason:
        alone = frozenset([profile.positions[reason.id]])
        members, out = (NOBODY, alone) if reason.won else (alone, NOBODY)
        if reason.won and len(winners) == len(problem.eligible):
            return replace(reason, code="in-best-group")
        try:
            other = search.best(members, out, near=winners)
        except OutOfTime:
            return replace(reason, code="in-best-group" if reason.won else "not-chosen")
        reason = replace(reason, swap=swap_to(other))
        if reason.won:
            return replace(reason, code="in-best-group")
        if search.score(other) < search.score(winners):
            return replace(reason, code="lower-score")
        ahead, behind = (
            min(side, key=problem.rank.__getitem__) for side in (winners - other, other - winners)
        )
        tie_break = problem.tie_break(ahead, behind)
        return replace(reason, code="lost-tie", rival=problem.ids[ahead], tie_break=tie_break)

    return read
