"""Whose money went where. Voters are grouped by their ballots alone, and all adds up to the
budget (or the seats)."""

from typing import Literal, TypedDict

import numpy as np

from elections.engine.profile import Flags, Profile
from elections.engine.result import Count
from explanations.engine.votes.facts import Setting
from explanations.engine.votes.overview.payments import has_payments, payments_of

NAMED_GROUPS = 4
NAMED_WINNERS = 8


class Source(TypedDict):
    kind: Literal["chose", "other-winners", "no-winner", "leftover"]
    option: str | None
    """For "chose": these voters chose this winner, and none that names an earlier group."""
    voters: int


class Target(TypedDict):
    kind: Literal["winners", "from-leftover", "unspent"]
    options: list[str]


class Flows(TypedDict):
    sources: list[Source]
    targets: list[Target]
    amounts: list[list[float]]
    """By source, then by target."""
    pictured: bool
    """The rule has no payments, so each winner's cost is split equally among its voters."""


def find_flows(profile: Profile, count: Count) -> Flows:
    setting, weights = Setting.of(profile, count), profile.ballots.weights
    groups = _groups(profile, count)
    sources = [source for source, _members in groups]
    group_of = np.zeros(len(weights), np.int64)
    for place, (_source, members) in enumerate(groups):
        group_of[members] = place

    paid = {}
    for payment in payments_of(profile, count):
        each = np.array([float(amount) for amount in payment.amounts])[payment.amount_of]
        rows = payment.rows
        paid[payment.option] = np.bincount(group_of[rows], each * weights[rows], len(groups) + 1)
    for winner in () if has_payments(count) else count.winners:
        rows, _points, voters = profile.support.of(profile.positions[winner])
        if len(rows):
            parts = np.bincount(group_of[rows], voters, len(groups) + 1) / voters.sum()
            paid[winner] = parts * float(setting.cost(winner))

    leftover = np.eye(len(groups) + 1)[-1]
    unpaid = [winner for winner in count.winners if winner not in paid]
    targets = _fold(setting, list(paid), [s["option"] for s in sources if s["option"] in paid])
    columns = [np.sum([paid[winner] for winner in t["options"]], axis=0) for t in targets]
    if unpaid:
        targets.append(Target(kind="from-leftover", options=unpaid))
        columns.append(leftover * float(sum(map(setting.cost, unpaid))))
    if unspent := setting.budget - count.cost:
        targets.append(Target(kind="unspent", options=[]))
        # Only where the shares are the budget itself does what is unspent belong to voters.
        only_shares = all(step.stage == "shares" for step in count.steps if step.outcome == "won")
        if only_shares and (count.share or 0) * profile.voters == setting.budget:
            began = np.array([*(s["voters"] for s in sources), 0]) * float(setting.even_share)
            columns.append(np.maximum(began - np.sum(columns, axis=0), 0))
        else:
            columns.append(leftover * float(unspent))
    amounts = np.reshape(columns, (len(targets), len(leftover))).T.tolist()
    if any(amounts[-1]):
        sources.append(Source(kind="leftover", option=None, voters=0))
    return Flows(
        sources=sources,
        targets=targets,
        amounts=amounts[: len(sources)],
        pictured=not has_payments(count),
    )


def _groups(profile: Profile, count: Count) -> list[tuple[Source, Flags]]:
    """Again and again, the voters of the winner that most of those not yet in a group chose."""
    weights, groups = profile.ballots.weights, []
    free = np.ones(len(weights), np.bool_)

    def take(source: Source, members: Flags) -> None:
        if voters := int(weights[members & free].sum()):
            groups.append((source | {"voters": voters}, members & free))
            free[members] = False

    def free_voters(winner: str) -> int:
        rows, _points, voters = profile.support.of(profile.positions[winner])
        return int(voters[free[rows]].sum())

    for _group in count.winners[:NAMED_GROUPS]:
        winner = max(count.winners, key=free_voters)
        take(Source(kind="chose", option=winner, voters=0), profile.chosen_among([winner]) > 0)
    served = profile.chosen_among(count.winners) > 0
    take(Source(kind="other-winners", option=None, voters=0), served)
    take(Source(kind="no-winner", option=None, voters=0), ~served)
    return groups


def _fold(setting: Setting, winners: list[str], first: list[str | None]) -> list[Target]:
    """The winners that name groups, then the dearest, then all the others as one."""
    ranked = sorted(
        winners, key=lambda w: (first.index(w) if w in first else len(first), -setting.cost(w))
    )
    named, rest = ranked[:NAMED_WINNERS], ranked[NAMED_WINNERS:]
    folded = [*([winner] for winner in named), rest]
    return [Target(kind="winners", options=options) for options in folded if options]
