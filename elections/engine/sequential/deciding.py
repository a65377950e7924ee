"""Taking a rule through the rounds, and writing down each step."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import numpy as np

from elections.engine.sequential.accounts import Majority, Ranking, Rule
from elections.engine.sequential.consensus import Consensus
from elections.engine.sequential.equal_shares import EqualShares
from elections.engine.sequential.pav import Pav
from elections.engine.sequential.phragmen import Phragmen
from elections.engine.sequential.rounds import Assembly, Round, Sitting, Weights, assemble
from elections.engine.sequential.steps import Decisions, Standing, Step
from foundation.messages import InputError, _

type Kept = Mapping[int, int | None]

RULES: dict[str, Callable[[Assembly, int, Kept], Rule]] = {
    "majority": lambda assembly, horizon, kept: Majority(assembly),
    "phragmen": lambda assembly, horizon, kept: Phragmen(assembly),
    "consensus": lambda assembly, horizon, kept: Consensus(assembly),
    "mes": lambda assembly, horizon, kept: EqualShares(assembly, horizon),
    "pav": lambda assembly, horizon, kept: Pav(assembly, kept),
}


def decide(
    rounds: Sequence[Round],
    rule: str,
    weights: Weights | None = None,
    *,
    decided: Sequence[str | None] = (),
    horizon: int | None = None,
    accounts: bool = True,
) -> Decisions:
    """Choose one alternative in each round. A voter without a weight has 1.

    `decided` holds the winners of the first rounds, which stand whatever the rule would say.
    `horizon` is the number of rounds that the money of `mes` is for, if more are to come.
    Without `accounts`, steps leave out each voter's figures, which saves memory.
    """
    if rule not in RULES:
        template = _("There is no rule “%(rule)s”. Choose from %(rules)s.")
        raise InputError(template, rule=rule, rules=", ".join(RULES))
    if horizon is not None and horizon < len(rounds):
        template = _("There are more rounds (%(rounds)s) than were planned (%(planned)s).")
        raise InputError(template, rounds=len(rounds), planned=horizon)
    kept = _positions(rounds, decided)
    assembly = assemble(rounds, weights or {})
    running = RULES[rule](assembly, horizon or len(rounds), kept)
    steps = tuple(
        _take_step(running, rule, sitting, number, kept, accounts)
        for number, sitting in enumerate(assembly.sittings)
    )
    return Decisions(
        rule,
        steps,
        dict(zip(assembly.voters, map(int, running.wins), strict=True)),
        dict(zip(assembly.voters, map(int, running.attended), strict=True)),
    )


def _positions(rounds: Sequence[Round], decided: Sequence[str | None]) -> Kept:
    if len(decided) > len(rounds):
        raise InputError(_("There are more decisions than rounds."))
    kept = {}
    for number, (round_, winner) in enumerate(zip(rounds, decided, strict=False)):
        if winner is not None and winner not in round_.alternatives:
            template = _("“%(name)s” was not on offer in round %(number)s.")
            raise InputError(template, name=winner, number=number + 1)
        kept[number] = None if winner is None else round_.alternatives.index(winner)
    return kept


def _take_step(
    running: Rule, rule: str, sitting: Sitting, number: int, kept: Kept, accounts: bool
) -> Step:
    names = sitting.round.alternatives
    winner = kept.get(number)
    if sitting.approves.any():
        ranking = running.ranking(sitting)
        if number not in kept:
            winner = running.choose(sitting, ranking)
    else:
        ranking = Ranking(rule, np.full(len(names), np.nan), False, [])
    standings = _standings(running, sitting, ranking)
    before = running.accounts(sitting) if accounts else None
    if winner is not None and sitting.approves[winner].any():
        running.settle(sitting, winner)
    running.attended[sitting.seats] += 1
    best = winner in ranking.leaders
    runner_up = _runner_up(ranking, winner)
    return Step(
        winner=None if winner is None else names[winner],
        basis=ranking.basis,
        standings=standings,
        runner_up=None if runner_up is None else names[runner_up],
        tied=tuple(names[other] for other in ranking.leaders if best and other != winner),
        best=best,
        close_call=bool(ranking.exact),
        kept=number in kept,
        voters=sitting.round.voters,
        before=before,
        after=running.accounts(sitting) if accounts else None,
        exact=running.exact or number in kept,
    )


def _standings(running: Rule, sitting: Sitting, ranking: Ranking) -> dict[str, Standing]:
    wins, attended = running.record(sitting)
    units = sitting.units
    totals = sitting.approves @ np.array([units > 0, units, units * wins, units * attended]).T
    return {
        name: Standing(
            supporters=int(supporters),
            weight=Fraction(int(weight), running.unit),
            figure=None if math.isnan(figure) else figure,
            won_share=won / present if present else None,
        )
        for name, figure, (supporters, weight, won, present) in zip(
            sitting.round.alternatives, ranking.figures.tolist(), totals.tolist(), strict=True
        )
    }


def _runner_up(ranking: Ranking, winner: int | None) -> int | None:
    if close := [other for other in ranking.exact if other != winner]:
        return max(close, key=ranking.exact.__getitem__)
    merits = (-ranking.figures if ranking.lowest_wins else ranking.figures).tolist()
    others = [at for at, merit in enumerate(merits) if at != winner and not math.isnan(merit)]
    return max(others, key=merits.__getitem__, default=None)
