"""A run's figures, courses, tables and what its page draws."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from foundation.tables.writing import Cell
from lab.delegation.engine.files import as_sheets
from lab.delegation.engine.network import Network
from lab.delegation.engine.simulation import History, Link, Period, Tally, split
from lab.delegation.engine.trust import score
from lab.engine.model import Course, Outcome, Sheet

POINTS = 40
"""Of a course."""
MOST_DRAWN = 8
"""Agents in a level, so that their names can be read on a phone."""
LINK_COLUMNS = (
    "first job",
    "last job",
    "agent",
    "partner",
    "partner's chance of failing",
    "tasks",
    "finished",
    "trust at the end",
)


def report(network: Network, history: History, discount: float) -> Outcome:
    spans = split(len(history.jobs), min(POINTS, len(history.jobs)))
    points = [_figures(history.jobs[span.start : span.stop]) for span in spans]

    def course(*keys: str) -> Course:
        return Course([s.stop for s in spans], {key: [p[key] for p in points] for key in keys})

    return Outcome(
        _figures(history.jobs),
        {"success": course("success", "task_success", "best_possible"), "regret": course("regret")},
        _detail(network, history, discount),
        {"links": Sheet(LINK_COLUMNS, lambda: _link_rows(network, history)), **as_sheets(network)},
    )


def _link_rows(network: Network, history: History) -> Iterator[Sequence[Cell]]:
    for period in history.periods:
        for link, trust in period.trust.items():
            yield (
                period.jobs.start + 1,
                period.jobs.stop,
                network.names[link.agent],
                network.names[link.partner],
                period.failure[link.partner],
                period.handed[link],
                period.done[link],
                round(trust, 4),
            )


def _figures(jobs: Sequence[Tally]) -> dict[str, float | None]:
    tasks, failed = sum(job.tasks for job in jobs), sum(job.failed for job in jobs)
    decisions = sum(job.decisions for job in jobs)
    return {
        "success": fmean(job.finished for job in jobs),
        "task_success": 1 - failed / tasks,
        "regret": sum(job.regret for job in jobs) / decisions if decisions else None,
        "best_possible": fmean(job.best for job in jobs),
        "passed_on": sum(job.passed_on for job in jobs) / failed if failed else None,
    }


def _detail(network: Network, history: History, discount: float) -> dict[str, Any]:
    levels = _busiest(network, history)
    drawn = {agent for level in levels for agent in level}
    return {
        "agents": len(network.names),
        "levels": [[network.names[agent] for agent in level] for level in levels],
        "periods": [_period(network, period, history, drawn) for period in history.periods],
        # Nobody scores the first agent.
        "failure": [
            {"agent": network.names[agent], "score": score(position, discount)}
            for position, agent in enumerate(history.longest_failure[:-1], 1)
        ],
    }


def _busiest(network: Network, history: History) -> list[list[int]]:
    tasks: Counter[int] = Counter()
    for period in history.periods:
        for link, count in period.handed.items():
            tasks[link.partner] += count
    return [
        sorted(sorted(level, key=tasks.__getitem__, reverse=True)[:MOST_DRAWN])
        for level in network.levels
    ]


def _period(network: Network, period: Period, history: History, drawn: set[int]) -> dict[str, Any]:
    chain: set[Link] = set()
    reached = {0}
    for agent, team in enumerate(period.trusted):
        if agent in reached:
            reached.update(team)
            chain.update(Link(agent, partner) for partner in team)
    return {
        "first": period.jobs.start + 1,
        "last": period.jobs.stop,
        "success": fmean(history.jobs[job].finished for job in period.jobs),
        "best_possible": period.best[0],
        "failure": {network.names[agent]: period.failure[agent] for agent in sorted(drawn)},
        "links": [
            {
                "agent": network.names[link.agent],
                "partner": network.names[link.partner],
                "tasks": period.handed[link],
                "finished": period.done[link],
                "trust": round(trust, 4),
                "in_chain": link in chain,
            }
            for link, trust in period.trust.items()
            if drawn.issuperset(link) and (period.handed[link] or link in chain)
        ],
    }
