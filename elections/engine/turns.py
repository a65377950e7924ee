"""Rules that pick one option at a time, as a tree of turns.

A turn lists the moves that are level with each other, in tie order. Taking the first move each
time is the count; taking them all finds every result that some tie order gives.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from elections.engine.exact import Rational, to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count, Outcome, Stage, Step

# Past this many turns, the search for a lot that changes the winners gives up and assumes one.
MAX_TURNS_FOR_LOT = 2000

type Turn = Callable[[], list[Move]]


@dataclass(frozen=True)
class Move:
    stage: Stage
    option: int
    outcome: Outcome
    value: Rational | None
    then: Turn


type Path = tuple[Move, ...]


def finished() -> list[Move]:
    return []


def already_won(stage: Stage, winners: tuple[int, ...], then: Turn) -> Turn:
    """Winners that are known by other means, as moves without values."""
    for option in reversed(winners):
        then = partial(list, [Move(stage, option, "won", None, then)])
    return then


def lowest(
    bounds: Mapping[int, Any], evaluate: Callable[[int], Any], problem: Problem
) -> tuple[list[int], dict[int, Any]]:
    """The options whose value is lowest, in tie order, and new bounds for all that are left.

    Values never fall, so an option's last value is a bound, and most need no second look.
    `evaluate` gives None for an option that is out for good.
    """
    updated, best, level = dict(bounds), None, []
    for option in sorted(bounds, key=bounds.__getitem__):
        if best is not None and bounds[option] > best:
            break
        problem.deadline.check()
        value = updated[option] = evaluate(option)
        if value is None:
            del updated[option]
        elif best is None or value < best:
            best, level = value, [option]
        elif value == best:
            level.append(option)
    return sorted(level, key=problem.rank.__getitem__), updated


def without(bounds: Mapping[int, Any], option: int) -> dict[int, Any]:
    return {other: bound for other, bound in bounds.items() if other != option}


def follow(problem: Problem, turn: Turn) -> tuple[Step, ...]:
    steps, left = [], problem.budget
    while moves := turn():
        move, *rivals = moves
        if move.outcome == "won":
            left -= problem.costs[move.option]
        steps.append(
            Step(
                stage=move.stage,
                option=problem.ids[move.option],
                outcome=move.outcome,
                value=None if move.value is None else to_fraction(move.value),
                left=to_fraction(left),
                tied=problem.named(rival.option for rival in rivals),
                tie_break=problem.tie_break(move.option, rivals[0].option) if rivals else None,
            )
        )
        turn = move.then
    return tuple(steps)


def winners_of(problem: Problem, steps: tuple[Step, ...]) -> tuple[int, ...]:
    return tuple(problem.profile.positions[s.option] for s in steps if s.outcome == "won")


def count_turns(problem: Problem, turn: Turn) -> Count:
    steps = follow(problem, turn)
    winners = winners_of(problem, steps)
    drawn = not problem.winners_only and any(step.tie_break == "lot" for step in steps)
    tie = drawn and any(
        explored > MAX_TURNS_FOR_LOT or result not in (None, frozenset(winners))
        for explored, result in enumerate(_explore(problem, turn, lot_only=True))
    )
    return Count(problem.method, steps, to_fraction(problem.cost(winners)), tie)


def every_result(problem: Problem, turn: Turn) -> Iterator[frozenset[int]]:
    return (result for result in _explore(problem, turn, lot_only=False) if result is not None)


def _explore(problem: Problem, start: Turn, *, lot_only: bool) -> Iterator[frozenset[int] | None]:
    """One item for each turn visited: the winners if the count ends there."""
    stack: list[tuple[Turn, Path]] = [(start, ())]
    seen = set()
    while stack:
        problem.deadline.check()
        turn, path = stack.pop()
        won = frozenset((m.stage, m.option, m.value) for m in path if m.outcome == "won")
        if (won, len(path)) in seen:
            continue
        seen.add((won, len(path)))
        level = moves = turn()
        yield None if moves else frozenset(option for _stage, option, _value in won)
        if lot_only:
            moves = [
                m for m in level if problem.standing[m.option] == problem.standing[level[0].option]
            ]
        # Phragmén stops if any level option does not fit, so there all of them have a say.
        together = level if moves and moves[0].stage == "phragmen" else moves
        if len(moves) > 1 and (in_a_row := _in_a_row(together)):
            stack.append((in_a_row[-1].then, path + in_a_row))
        else:
            stack += [(move.then, (*path, move)) for move in reversed(moves)]


def _in_a_row(moves: list[Move]) -> Path:
    """These moves one after another, if none changes another: then their order is immaterial."""
    first = moves[0]
    path = [first]
    for wanted in moves[1:]:
        move = next((m for m in path[-1].then() if m.option == wanted.option), None)
        if move is None or (move.outcome, move.value) != (first.outcome, first.value):
            return ()
        if move.stage != first.stage or wanted.outcome != first.outcome:
            return ()
        path.append(move)
    return tuple(path)
