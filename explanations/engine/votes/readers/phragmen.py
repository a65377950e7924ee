"""Reasons under Phragmén, told as saving up: at the moment when a round's load is reached, each
voter holds that load less what they have already paid."""

from dataclasses import replace

import numpy as np
from gmpy2 import mpq

from elections.engine.problem import Problem
from elections.engine.result import Count, Step
from elections.engine.rules.phragmen import Loads
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.readers import Reader
from explanations.engine.votes.readers.obstacles import by_limit, by_tie, first_blocked, last_tie
from explanations.engine.votes.readers.trails import Trails, per_option


def reader(problem: Problem, count: Count) -> Reader:
    steps, trails = count.steps, Trails(problem)
    add_rounds(trails, Loads.none(problem), steps)
    stop = steps[-1] if steps and steps[-1].outcome == "no-room" else None

    def read(reason: Reason) -> Reason:
        reason = replace(reason, rounds=trails.of(reason.id))
        if reason.won:
            return replace(reason, code="saved-up" if reason.votes else "chosen")
        if (blocked := first_blocked(problem, reason, steps)) is not None:
            reason = replace(reason, rounds=reason.rounds[:blocked])
            if blocked and reason.id in steps[blocked - 1].tied:
                return by_tie(problem, reason, steps[blocked - 1])
            return by_limit(problem, reason, steps[:blocked]) or reason
        if stop and stop.option == reason.id:
            return replace(reason, code="no-room", room=stop.left)
        if tie := last_tie(reason, steps):
            return by_tie(problem, reason, tie)
        if stop:
            return replace(reason, code="count-stopped", rival=stop.option)
        return replace(reason, code="saved-too-little")

    return read


def add_rounds(trails: Trails, loads: Loads, steps: tuple[Step, ...]) -> None:
    problem, ballots = loads.problem, loads.problem.profile.ballots
    for step in steps:
        if step.value is None:
            break
        winner, won = problem.profile.positions[step.option], step.outcome == "won"
        saved = np.array([float(mpq(step.value) - level) for level in loads.levels])[loads.level_of]
        given, rows = np.zeros(len(ballots)), problem.profile.support.of(winner)[0]
        given[rows] = saved[rows] * won
        behind = per_option(problem, saved[ballots.rows])
        paid = per_option(problem, given[ballots.rows])
        name = step.option if won else None
        trails.add(name, "phragmen", behind, trails.costs, raised=behind, paid=paid)
        loads = loads.after(winner, mpq(step.value))
