"""Everything that `cmas count` has to say about one file."""

import json
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from elections.engine import proportionality
from elections.engine.choosing import Wishes, choose_method
from elections.engine.counting import all_winning_sets, checked_rule, count
from elections.engine.formats import read_path
from elections.engine.money import decimal_text
from elections.engine.proportionality import LeftOut
from elections.engine.result import Count
from elections.engine.second_count import SecondCount, second_count
from elections.engine.source import ElectionFile
from foundation.messages import Message


@dataclass(frozen=True)
class Report:
    path: Path
    file: ElectionFile
    count: Count
    seconds: float
    notes: tuple[Message, ...]
    committees: list[tuple[str, ...]] | None
    second: SecondCount | None
    left_out: dict[str, LeftOut | None]

    def official_differences(self) -> tuple[list[str], list[str]] | None:
        """Winners only of this count, and only of the official result."""
        official, ours = self.file.official_winners, set(self.count.winners)
        return None if official is None else (sorted(ours - official), sorted(official - ours))

    def to_json(self, *, steps: bool) -> str:
        result, profile, stored = self.count, self.file.profile, self.count.to_json()
        data: dict[str, Any] = {
            "file": str(self.path),
            "rule": result.method.rule,
            "voters": profile.voters,
            "candidates": len(profile.options),
            "winners": result.winners,
            "tie": result.tie,
            "seconds": round(self.seconds, 6),
            "ties": [
                {"winner": step.option, "level_with": step.tied, "decided_by": step.tie_break}
                for step in result.deciding_ties
            ],
            "notes": [str(note) for note in self.notes],
            "method": stored["method"],
            "digest": profile.digest(),
            "version": version("cmas"),
        }
        if result.method.budget is None:
            data["seats"] = result.method.seats
        else:
            data["cost"] = decimal_text(result.cost)
            data["budget"] = data["method"]["budget"] = decimal_text(result.method.budget)
        if result.score is not None:
            data |= {"score": stored["score"], "tied_committees": result.tied_committees}
        if result.comparison:
            data["comparison"] = stored["comparison"]
        if differences := self.official_differences():
            ours, theirs = differences
            data["official"] = {"agrees": not ours + theirs, "added": ours, "missing": theirs}
        if self.committees is not None:
            data["committees"] = self.committees
        if self.second:
            data["second_count"] = vars(self.second) | {"winners": sorted(self.second.winners)}
            data["proportional"] = {name: not group for name, group in self.left_out.items()}
        if steps:
            data |= {"steps": stored["steps"], "share": stored["share"]}
        return json.dumps(data)


def make_report(
    path: Path, wishes: Wishes, time_limit: float, *, all_ties: bool, check: bool
) -> Report:
    file = read_path(path)
    method, note = choose_method(file, wishes)
    profile = file.profile
    checked_rule(profile, method).load()  # so that `seconds` times the count, not an import
    started = time.perf_counter()
    result = count(profile, method, time_limit)
    return Report(
        path,
        file,
        result,
        seconds=time.perf_counter() - started,
        notes=(note, *file.notes) if note else file.notes,
        committees=all_winning_sets(profile, method, time_limit) if all_ties else None,
        second=second_count(profile, result, time_limit) if check else None,
        left_out=_left_out(file, result, time_limit) if check else {},
    )


def _left_out(file: ElectionFile, result: Count, time_limit: float) -> dict[str, LeftOut | None]:
    profile, winners = file.profile, result.winners
    seats, budget = result.method.seats, result.method.budget
    if profile.has_points:
        return {}
    if budget is not None:
        return {"EJR+": proportionality.budget_ejr_plus_violation(profile, winners, budget)}
    assert seats is not None
    return {
        "JR": proportionality.jr_violation(profile, winners, seats),
        "PJR": proportionality.pjr_violation(profile, winners, seats, time_limit),
        "EJR": proportionality.ejr_violation(profile, winners, seats, time_limit),
        "EJR+": proportionality.ejr_plus_violation(profile, winners, seats),
    }
