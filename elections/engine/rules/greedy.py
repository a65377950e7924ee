"""Most votes first: greedy for a budget, approval voting (AV) for seats."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from elections.engine.problem import Problem
from elections.engine.result import Count, Stage
from elections.engine.turns import Move, Turn, count_turns, every_result, finished


def count(problem: Problem) -> Count:
    return count_turns(problem, most_votes(problem))


def all_results(problem: Problem) -> Iterator[frozenset[int]]:
    return every_result(problem, most_votes(problem))


def most_votes(problem: Problem, chosen: tuple[int, ...] = (), stage: Stage = "votes") -> Turn:
    """Add to `chosen`, by votes or points, each option that still fits."""
    scores = problem.profile.scores
    skip_misfits = problem.method.skip_misfits or stage == "leftover"

    def turn(chosen: tuple[int, ...], waiting: list[int]) -> list[Move]:
        left = problem.left(chosen)
        if problem.method.for_seats and left == 0:
            return []

        def move(option: int) -> Move:
            fits = problem.costs[option] <= left
            outcome = problem.blocked(chosen, option) or ("won" if fits else "no-room")

            def then() -> list[Move]:
                rest = [other for other in waiting if other != option]
                return turn((*chosen, option) if outcome == "won" else chosen, rest)

            stops = outcome == "no-room" and not skip_misfits
            return Move(stage, option, outcome, scores[option], finished if stops else then)

        return [move(c) for c in takewhile(lambda c: scores[c] == scores[waiting[0]], waiting)]

    others = [option for option in problem.eligible if option not in chosen]
    return partial(turn, chosen, sorted(others, key=lambda option: -scores[option]))
