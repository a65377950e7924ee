"""A run's figures, courses, sheets and detail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from foundation.tables.writing import Cell
from lab.engine.model import Course, Outcome, Progress, Sheet
from lab.teams.engine import abstract
from lab.teams.engine.hex import matches
from lab.teams.engine.hex.names import cell_name
from lab.teams.engine.prediction import decisions_at, predict
from lab.teams.engine.reading import Tables
from lab.teams.engine.record import Record, Team
from lab.teams.engine.settings import Settings

PERCENTS = (10, 25, 50, 75, 100)
MOST_SUBSETS_SHOWN = 16
VOTES_HEADER = ("attempt", "step", "agent", "vote", "chosen", "success")


def run(settings: Settings, tables: Tables, seed: int, progress: Progress) -> Outcome:
    def playing(done: int, in_all: int) -> None:
        progress(90 * done // in_all, 100)

    figures: dict[str, float | None] = {}
    detail: dict[str, Any] = {"task": settings.task}
    sheets = {}
    if settings.task == "recorded":
        assert tables.recorded
        teams: Mapping[str, Team] = {"recorded": tables.recorded}
    else:
        name_of: Callable[[int], Cell]
        if settings.task == "hex":
            contest, games = matches.contest(settings, seed, playing)
            name_of = partial(cell_name, side=settings.side)
            detail["side"] = settings.side
            detail["games"] = {k: _game(contest.teams[k], games[k]) for k in ("diverse", "uniform")}
        else:
            assert tables.agents
            contest, name_of = abstract.contest(settings, tables.agents, seed, playing), int
            for kind, team in contest.teams.items():
                figures[f"{kind}_right"] = float((team.record.chosen == abstract.BEST).mean())
        teams = contest.teams
        detail["strengths"] = list(map(list, contest.strengths.items()))
        for kind in ("diverse", "uniform"):
            sheets[f"{kind}-votes"] = Sheet(VOTES_HEADER, partial(_votes, teams[kind], name_of))
        successes = [teams[kind].record.succeeded.mean() for kind in ("diverse", "uniform")]
        figures["lead"] = 100 * float(successes[0] - successes[1])

    courses, detail["teams"] = {}, []
    for place, (kind, team) in enumerate(teams.items()):
        record = team.record
        figures[f"{kind}_success"] = float(record.succeeded.mean())
        shown = {
            "kind": kind,
            "members": seat_names(team.members),
            "attempts": len(record.succeeded),
            "successes": int(record.succeeded.sum()),
        }
        detail["teams"].append(shown)
        if kind == "alone":
            continue
        found = {}
        for percent in PERCENTS:
            progress(90 + 5 * place + percent // 20, 100)
            found[percent] = predict(record, decisions_at(record, percent), seed)
        figures[f"{kind}_predicted"] = found[50].accuracy
        figures[f"{kind}_base_rate"] = found[50].base_rate
        lines = {
            "predicted": [prediction.accuracy for prediction in found.values()],
            "base_rate": [prediction.base_rate for prediction in found.values()],
        }
        courses[kind] = Course(PERCENTS, lines)
        shown |= {"predictions": list(map(asdict, found.values())), "backers": backers(record)}
    return Outcome(figures, courses, detail, sheets)


def seat_names(members: Sequence[str]) -> list[str]:
    """Copies are numbered, and never as another agent is named."""
    names: list[str] = []
    for member in members:
        name, copy = member, 0
        while name in names or (members.count(member) > 1 and name in members):
            copy += 1
            name = f"{member} {copy}"
        names.append(name)
    return names


def backers(record: Record) -> list[dict[str, Any]]:
    """The commonest subsets, as shares of the decisions in successes and in failures."""
    subsets, seats = record.backers, range(record.votes.shape[1])
    in_success = record.succeeded[record.attempt]
    kinds, counts = np.unique(subsets, return_counts=True)
    return [
        {"seats": [seat for seat in seats if subset >> seat & 1]}
        | {
            outcome: float((subsets[among] == subset).mean()) if among.any() else None
            for outcome, among in (("success", in_success), ("failure", ~in_success))
        }
        for subset in kinds[np.argsort(-counts, kind="stable")[:MOST_SUBSETS_SHOWN]]
    ]


def _game(team: Team, cells: Sequence[int]) -> dict[str, Any]:
    record = team.record
    votes = record.votes[record.attempt == 0].tolist()
    return {"cells": list(cells), "votes": votes, "won": bool(record.succeeded[0])}


def _votes(team: Team, name_of: Callable[[int], Cell]) -> Iterator[Sequence[Cell]]:
    record, names = team.record, seat_names(team.members)
    for row in np.argsort(record.attempt, kind="stable"):
        attempt, step = int(record.attempt[row]), int(record.step[row])
        chosen = name_of(int(record.chosen[row]))
        success = "yes" if record.succeeded[attempt] else "no"
        for name, vote in zip(names, record.votes[row].tolist(), strict=True):
            yield attempt + 1, step + 1, name, name_of(vote), chosen, success
