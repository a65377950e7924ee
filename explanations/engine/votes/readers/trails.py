"""Collects, round by round, how every option stood."""

import numpy as np
from numpy.typing import NDArray

from elections.engine.problem import Problem
from elections.engine.result import Stage
from explanations.engine.votes.facts import Round

type Floats = NDArray[np.float64]


def per_option(problem: Problem, per_choice: Floats) -> Floats:
    """For each option, the sum over its voters of an amount given for each choice on a ballot."""
    ballots = problem.profile.ballots
    weighted = per_choice * ballots.weights[ballots.rows]
    return np.bincount(ballots.choices, weighted, len(problem.ids)).astype(float)


class Trails:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.costs = np.array([float(cost) for cost in problem.costs])
        self._rounds: list[tuple[str | None, Stage, Floats]] = []

    def add(
        self,
        winner: str | None,
        stage: Stage,
        behind: Floats,
        needed: Floats,
        *,
        raised: Floats,
        paid: Floats | None = None,
    ) -> None:
        nearness = np.divide(raised, needed, out=np.zeros_like(raised), where=needed > 0)
        paid = np.zeros_like(behind) if paid is None else paid
        self._rounds.append((winner, stage, np.column_stack([behind, needed, nearness, paid])))

    def of(self, option_id: str) -> tuple[Round, ...]:
        position, rounds = self.problem.profile.positions[option_id], []
        for winner, stage, table in self._rounds:
            rounds.append(Round(winner, stage, *table[position].tolist()))
            if winner == option_id:
                break
        return tuple(rounds)
