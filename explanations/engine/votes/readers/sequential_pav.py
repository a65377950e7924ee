"""Reasons under sequential PAV: what each candidate's votes weighed, seat by seat."""

from dataclasses import replace

import numpy as np

from elections.engine.problem import Problem
from elections.engine.result import Count
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.readers import Reader
from explanations.engine.votes.readers.obstacles import by_tie, last_tie
from explanations.engine.votes.readers.trails import Trails, per_option


def reader(problem: Problem, count: Count) -> Reader:
    profile, trails = problem.profile, Trails(problem)

    def weighed(seats_filled: int) -> np.ndarray:
        have = profile.chosen_among(count.winners[:seats_filled])
        return per_option(problem, 1 / (1 + have[profile.ballots.rows]))

    for seat, step in enumerate(count.steps):
        behind = weighed(seat)
        needed = np.full_like(behind, float(step.value or 0))
        lost = behind - weighed(seat + 1)
        trails.add(step.option, "seq-pav", behind, needed, raised=behind, paid=lost)

    def read(reason: Reason) -> Reason:
        reason = replace(reason, rounds=trails.of(reason.id))
        if reason.won:
            return replace(reason, code="added-most")
        if tie := last_tie(reason, count.steps):
            return by_tie(problem, reason, tie)
        return replace(reason, code="outweighed")

    return read
