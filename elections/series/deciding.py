"""Between a series' rows and the engine: deciding closed rounds, and reading a stored step back."""

from collections import defaultdict
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext

from elections import formatting
from elections.engine.sequential import Round, Standing, Step, decide, explain, why_not
from elections.models import Approval, Series, SeriesOption, SeriesRound

State = SeriesRound.State


def decide_closed(series: Series) -> list[SeriesRound]:
    """The closed rounds, with their winners and accounts filled in but not saved."""
    rows = series.rounds.filter(state__in=[State.DECIDED, State.CLOSED]).defer("account")
    rounds = list(rows.prefetch_related("options"))
    past = [_name(r.winner_id) for r in rounds if r.state == State.DECIDED]
    if len(past) == len(rounds):
        return []
    given = _for_the_engine(rounds)
    ours = decide(given, series.rule, decided=past, accounts=False)
    majority = decide(given, "majority", accounts=False)
    outcomes = list(zip(rounds, ours.steps, majority.winners, strict=True))
    for round, step, other in outcomes[len(past) :]:
        round.winner_id, round.majority_winner_id = _pk(step.winner), _pk(other)
        round.account = {"step": _to_json(step)}
    rounds[-1].account["records"] = [
        [int(member), attended, ours.satisfaction[member], majority.satisfaction[member]]
        for member, attended in ours.attendance.items()
    ]
    return rounds[len(past) :]


def _name(pk: int | None) -> str | None:
    return None if pk is None else str(pk)


def _pk(name: str | None) -> int | None:
    return None if name is None else int(name)


def _for_the_engine(rounds: list[SeriesRound]) -> list[Round]:
    approved: dict[int, dict[str, list[str]]] = defaultdict(dict)
    weights: dict[int, dict[str, int]] = defaultdict(dict)
    rows = Approval.objects.filter(round__in=rounds).order_by("member_id")
    for round_id, member, options, weight in rows.values_list(
        "round", "member", "options", "weight"
    ).iterator():
        if options:  # Ticking nothing is an absence, and so earns no credit.
            approved[round_id][str(member)] = [str(option) for option in options]
            weights[round_id][str(member)] = weight
    return [
        Round.of([str(option.pk) for option in r.options.all()], approved[r.pk], weights[r.pk])
        for r in rounds
    ]


def _to_json(step: Step) -> dict[str, Any]:
    # A list, since PostgreSQL reorders an object's keys, and the order breaks ties.
    standings = [
        [name, asdict(standing) | {"weight": str(standing.weight)}]
        for name, standing in step.standings.items()
    ]
    return asdict(step) | {"standings": standings}


def step_of(round: SeriesRound) -> Step:
    stored = round.account["step"]
    standings = {
        name: Standing(**figures | {"weight": Fraction(figures["weight"])})
        for name, figures in stored["standings"]
    }
    sequences = {part: tuple(stored[part]) for part in ("tied", "voters")}
    return Step(**stored | sequences | {"standings": standings})


def reasons(round: SeriesRound, instead: SeriesOption | None = None) -> list[str]:
    """Why the winner won, or why `instead` did not, in the reader's language."""
    step, named = step_of(round), round.series.named
    names = {str(option.pk): named(option.name) for option in round.options.all()}

    def write(figure: Any) -> str:
        return formatting.number(figure)

    if instead is None:
        return [message.render(gettext) for message in explain(step, names, write)]
    return [message.render(gettext) for message in why_not(step, str(instead.pk), names, write)]
