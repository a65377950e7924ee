"""The payments as a certificate: conditions that anyone with the ballots can check."""

from collections.abc import Iterable
from typing import TypedDict

import numpy as np
from gmpy2 import mpq

from elections.engine.deadline import Deadline
from elections.engine.problem import Problem
from elections.engine.profile import Profile
from elections.engine.result import Count
from explanations.engine.votes.overview.payments import (
    Payment,
    Spending,
    has_payments,
    payments_of,
    weighted_sum,
)


class Certificate(TypedDict):
    checks: dict[str, bool]
    allowance: float
    """What each voter had: their share, and all that Phragmén let them save."""
    paid_for: list[str]
    outside: list[str]
    """Winners without payments, such as those funded from the leftover."""


def certify(profile: Profile, count: Count) -> Certificate | None:
    """None under a rule in which nobody pays."""
    return check(profile, count, payments_of(profile, count)) if has_payments(count) else None


def check(profile: Profile, count: Count, payments: Iterable[Payment]) -> Certificate:
    problem, weights = Problem(profile, count.method, Deadline()), profile.ballots.weights
    loads = [
        step.value
        for step in count.steps
        if step.stage == "phragmen" and step.outcome == "won" and step.value is not None
    ]
    allowance = mpq(count.share or 0) + mpq(loads[-1] if loads else 0)
    spending, paid_for = Spending(profile), []
    only_chosen = add_up = True
    for payment in payments:
        option = profile.positions[payment.option]
        only_chosen &= bool(np.isin(payment.rows, profile.support.of(option)[0]).all())
        raised = weighted_sum(payment.amounts, payment.amount_of, weights[payment.rows])
        add_up &= raised == problem.costs[option] and min(payment.amounts, default=0) >= 0
        spending.add(payment)
        paid_for.append(option)

    def is_affordable(option: int) -> bool:
        rows, _points, voters = profile.support.of(option)
        spent = weighted_sum(spending.totals, spending.total_of[rows], voters)
        spare = allowance * profile.votes[option] - spent - problem.costs[option]
        # Phragmén can end at the very moment when a tied loser's voters have just enough.
        return bool(spare > 0 if loads else spare >= 0)

    rivals = [
        option
        for option in could_join(problem, paid_for)
        if 0 < problem.costs[option] <= problem.budget
    ]
    named = problem.named(paid_for)
    return {
        "checks": {
            "within_share": bool(max(spending.totals) <= allowance),
            "only_chosen": only_chosen,
            "add_up": bool(add_up),
            "none_affordable": not any(map(is_affordable, rivals)),
            "within_budget": bool(problem.left(profile.positions[w] for w in count.winners) >= 0),
        },
        "allowance": float(allowance),
        "paid_for": list(named),
        "outside": [winner for winner in count.winners if winner not in named],
    }


def could_join(problem: Problem, chosen: list[int]) -> list[int]:
    """The other options that no withdrawal, threshold or limit keeps out."""
    return [c for c in problem.eligible if c not in chosen and not problem.blocked(chosen, c)]
