"""Reasons under Equal Shares: the money behind each option, round by round."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count, Step
from elections.engine.rules.equal_shares import unspent_as_loads
from elections.engine.rules.equal_shares.ledger import Ledger
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.readers import Reader, phragmen
from explanations.engine.votes.readers.most_votes import lost_by_order
from explanations.engine.votes.readers.obstacles import by_limit, by_tie, first_blocked, last_tie
from explanations.engine.votes.readers.trails import Trails, per_option

PLACES = 10**12


def reader(problem: Problem, count: Count) -> Reader:
    profile, share = problem.profile, mpq(count.share)
    bought = tuple(step for step in count.steps if step.stage == "shares")
    afterwards = {step.option: step for step in count.steps[len(bought) :]}
    trails, ledger = Trails(problem), Ledger.opening(problem, share)
    for step, ledger in _ledgers(problem, ledger, bought):  # noqa: B020 - the last one is kept
        _add_round(trails, ledger, step)
    by_load = tuple(step for step in afterwards.values() if step.stage == "phragmen")
    if by_load:
        phragmen.add_rounds(trails, unspent_as_loads(ledger), by_load)

    def ledger_before(turn: int) -> Ledger:
        return [*_ledgers(problem, Ledger.opening(problem, share), bought[:turn])][-1][1]

    def read(reason: Reason) -> Reason:
        option, step = profile.positions[reason.id], afterwards.get(reason.id)
        held = ledger.held(profile.support.of(option)[0])
        reason = replace(
            reason, rounds=trails.of(reason.id), held=Fraction(int(held * PLACES), PLACES)
        )
        if reason.won and step is None:
            return replace(reason, code="paid-from-shares")
        if reason.won and step:
            room = step.left + to_fraction(problem.costs[option])
            by_votes = step.stage == "leftover"
            return replace(reason, code="paid-from-leftover" if by_votes else "saved-up", room=room)

        blocked = first_blocked(problem, reason, bought)
        last_turn = len(bought) if blocked is None else blocked
        # A tie settled it only if the option could still be paid for until its rival went first.
        ties = [turn for turn in range(last_turn) if reason.id in bought[turn].tied]
        if ties and (ties[-1] + 1 == blocked or not ledger_before(ties[-1] + 1).payment(option)):
            return by_tie(problem, reason, bought[ties[-1]])
        if blocked is not None and (blocked == 0 or ledger_before(blocked - 1).payment(option)):
            return by_limit(problem, reason, bought[:blocked]) or reason
        if not problem.costs[option]:
            return by_limit(problem, reason, count.steps) or replace(reason, code="costs-nothing")
        if tie := last_tie(reason, by_load) or lost_by_order(problem, reason, count.steps):
            return by_tie(problem, reason, tie)
        enough = reason.votes * share >= problem.costs[option]
        return replace(reason, code="money-spent" if enough else "too-few-supporters")

    return read


def _ledgers(
    problem: Problem, ledger: Ledger, steps: tuple[Step, ...]
) -> Iterator[tuple[Step | None, Ledger]]:
    """The ledger before each step, and after the last."""
    for step in steps:
        yield step, ledger
        ledger = ledger.after(problem.profile.positions[step.option], mpq(step.value))
    yield None, ledger


def _add_round(trails: Trails, ledger: Ledger, step: Step | None) -> None:
    problem, ballots = ledger.problem, ledger.problem.profile.ballots
    money = ledger.money * float(ledger.share)
    behind = per_option(problem, money[ballots.rows])
    if step is None or step.value is None:
        trails.add(None, "shares", behind, trails.costs, raised=behind)
        return
    winner = problem.profile.positions[step.option]
    price = float(step.value) / trails.costs[winner]
    asked = price * trails.costs[ballots.choices] * ballots.points
    raised = per_option(problem, np.minimum(money[ballots.rows], asked))
    rows, points, _weights = problem.profile.support.of(winner)
    given = np.zeros(len(ballots))
    given[rows] = np.minimum(money[rows], float(step.value) * points)
    paid = per_option(problem, given[ballots.rows])
    trails.add(step.option, "shares", behind, trails.costs, raised=raised, paid=paid)
