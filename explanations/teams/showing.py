"""The rescue as its templates need it. The world is loaded only once a page shows it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.text import capfirst
from django.utils.translation import gettext

from explanations.engine.teams.plans import Deed, History, Plan, Wish
from explanations.engine.teams.rescue.names import ROBOTS, TASKS
from explanations.voice import SiteVoice

if TYPE_CHECKING:
    from explanations.engine.teams.asking import Answer

OTHER_WAYS = 3
_CELL = 40


@dataclass(frozen=True)
class Cell:
    task: str = ""
    """Empty where the robot has no part in the step."""

    @property
    def label(self) -> str:
        return capfirst(gettext(TASKS[self.task]))


@dataclass(frozen=True)
class Row:
    cells: list[Cell]
    """One for each robot, or a single one where any robots will do."""
    is_failing: bool = False


@dataclass(frozen=True)
class Chart:
    rows: list[Row]

    @property
    def robots(self) -> list[str]:
        return [gettext(name) for name in ROBOTS.values()]

    @classmethod
    def of_history(cls, history: History) -> "Chart":
        return cls([Row(_cells(deeds)) for deeds in history])

    @classmethod
    def of_plan(cls, plan: Plan, failing: int | None = None) -> "Chart":
        return cls(
            [
                Row([Cell(wish.task)] if wish.agents is None else _cells([wish]), place == failing)
                for place, wish in enumerate(plan)
            ]
        )


def _cells(steps: Iterable[Deed | Wish]) -> list[Cell]:
    tasks = {robot: step.task for step in steps for robot in step.agents or ()}
    return [Cell(tasks.get(robot, "")) for robot in ROBOTS]


def crew_label(crew: Collection[str]) -> str:
    names = SiteVoice().listing([gettext(ROBOTS[robot]) for robot in crew])
    return gettext("%(robot)s alone") % {"robot": names} if len(crew) == 1 else names


def site_map() -> dict[str, Any]:
    from explanations.engine.teams.rescue import world

    kinds = {cell: "wall" for cell, mark in enumerate(world.CELLS) if mark == "#"}
    kinds |= dict.fromkeys(world.GATES, "gate") | {job.cell: job.name for job in world.JOBS}
    return {
        "width": world.WIDTH * _CELL,
        "height": len(world.MAP) * _CELL,
        "cells": [
            (cell % world.WIDTH * _CELL, cell // world.WIDTH * _CELL, kinds.get(cell, ""))
            for cell in range(len(world.CELLS))
        ],
    }


def overview() -> dict[str, Any]:
    from explanations.engine.teams.rescue.explaining import missions

    seen, voice = missions(), SiteVoice()
    others = [each for each in seen.histories.most_common() if each[0] not in ((), seen.summary)]
    usual, *other_ways = [
        {"chart": Chart.of_history(history), "count": voice.number(count)}
        for history, count in [(seen.summary, seen.histories[seen.summary]), *others[:OTHER_WAYS]]
    ]
    return {
        "watched": voice.number(seen.histories.total()),
        "finished": voice.number(seen.finished),
        "ways": voice.number(len(seen.histories)),
        "usual": usual,
        "other_ways": other_ways,
    }


def answered(answer: "Answer") -> dict[str, Any]:
    from explanations.engine.teams.rescue.explaining import TEAM
    from explanations.engine.teams.wording import Wording

    words = Wording(TEAM, SiteVoice())
    return {
        "is_seen": answer.is_seen,
        "verdict": words.verdict(answer),
        "failing_step": words.failing_step(answer),
        "reasons": words.reasons(answer),
        "plan": Chart.of_plan(answer.plan, answer.failure.place if answer.failure else None),
        "nearest": Chart.of_history(answer.nearest),
        "is_near": answer.failure is None or answer.failure.place > 0,
    }
