"""The Method of Equal Shares with cost utilities, its completions and the comparison step."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from elections.engine.exact import Rational, to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Comparison, Count, Step
from elections.engine.rules.equal_shares.ledger import Ledger, spend_shares
from elections.engine.rules.equal_shares.orders import other_orders
from elections.engine.rules.equal_shares.raising import Pair, Raising, won_by_order
from elections.engine.rules.greedy import most_votes
from elections.engine.rules.phragmen import Loads, least_load
from elections.engine.turns import (
    Turn,
    already_won,
    count_turns,
    every_result,
    finished,
    follow,
    winners_of,
)

# Past this many recounts, the search for a lot that changes the winners gives up and assumes one.
MAX_RECOUNTS_FOR_LOT = 64


def count(problem: Problem) -> Count:
    if _is_one_run(problem):
        share = _even_share(problem)
        return replace(count_turns(problem, _completed(problem, share)), share=to_fraction(share))
    result, pairs = _count_with_reruns(problem)
    if problem.winners_only:
        return result
    winners = frozenset(winners_of(problem, result.steps))
    others = other_orders(problem, pairs, _recount, lot_only=True)
    tie = any(
        recounts == MAX_RECOUNTS_FOR_LOT or other != winners
        for recounts, other in enumerate(islice(others, MAX_RECOUNTS_FOR_LOT + 1))
    )
    return replace(result, tie=tie)


def all_results(problem: Problem) -> Iterator[frozenset[int]]:
    if _is_one_run(problem):
        yield from every_result(problem, _completed(problem, _even_share(problem)))
        return
    winners, pairs = _recount(problem)
    yield winners
    yield from other_orders(problem, pairs, _recount, lot_only=False)


def unspent_as_loads(ledger: Ledger) -> Loads:
    """Where Phragmén starts when it completes Equal Shares: money kept is a load below zero."""
    purse_of, amounts = ledger.purses()
    return Loads(ledger.problem, purse_of, tuple(-amount for amount in amounts))


def _raises(problem: Problem) -> bool:
    return problem.method.completion_used in ("add1", "add1u") and problem.profile.voters > 0


def _is_one_run(problem: Problem) -> bool:
    return not _raises(problem) and not problem.method.comparison


def _even_share(problem: Problem) -> Rational:
    return problem.budget / max(problem.profile.voters, 1)


def _completed(problem: Problem, share: Rational) -> Turn:
    def by_votes(ledger: Ledger) -> Turn:
        return most_votes(problem, tuple(ledger.payments), "leftover")

    def by_load(ledger: Ledger) -> Turn:
        priced = [option for option in problem.eligible if problem.costs[option]]
        return least_load(unspent_as_loads(ledger), tuple(ledger.payments), priced)

    afterwards = {"add1u": by_votes, "phragmen": by_load}.get(problem.method.completion_used)
    return spend_shares(problem, share, afterwards)


def _count_with_reruns(problem: Problem) -> tuple[Count, set[Pair]]:
    share, pairs, turn = _even_share(problem), set(), None
    if _raises(problem):
        raising = Raising(problem)
        (share, bought), pairs = raising.last_run(), raising.won_by_order()
        if problem.winners_only:
            fills = problem.method.completion_used == "add1u"
            rest = most_votes(problem, bought, "leftover") if fills else finished
            turn = already_won("shares", bought, rest)
    steps = follow(problem, turn or _completed(problem, share))
    pairs |= won_by_order(problem, steps)
    comparison = None
    if problem.method.comparison:
        by_votes = follow(problem, most_votes(problem))
        pairs |= won_by_order(problem, by_votes)
        comparison = _compare(problem, steps, by_votes)
        if comparison.greedy_wins:
            steps, share = by_votes, None
    cost = to_fraction(problem.cost(winners_of(problem, steps)))
    share = None if share is None else to_fraction(share)
    return Count(problem.method, steps, cost, share=share, comparison=comparison), pairs


def _recount(problem: Problem) -> tuple[frozenset[int], set[Pair]]:
    result, pairs = _count_with_reruns(problem)
    return frozenset(winners_of(problem, result.steps)), pairs


def _compare(problem: Problem, shares: tuple[Step, ...], greedy: tuple[Step, ...]) -> Comparison:
    profile = problem.profile
    ours, theirs = (
        profile.chosen_among(problem.named(winners_of(problem, steps)))
        for steps in (shares, greedy)
    )
    weights = profile.ballots.weights
    return Comparison(int(weights[ours > theirs].sum()), int(weights[theirs > ours].sum()))
