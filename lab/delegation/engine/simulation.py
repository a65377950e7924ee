"""Jobs handed down the network, one after another."""

from collections import Counter
from dataclasses import dataclass, field
from math import prod
from random import Random
from typing import NamedTuple

from lab.delegation.engine.network import Network, Team
from lab.delegation.engine.settings import Settings
from lab.delegation.engine.trust import Opinions
from lab.engine.model import Progress

type Chain = tuple[int, ...]
"""Agents who failed, from the cause upwards. Empty for a success."""


@dataclass(slots=True)
class Tally:
    """Of one job. Tasks are those handed on, and decisions those with several choices."""

    best: float
    finished: bool = False
    tasks: int = 0
    failed: int = 0
    passed_on: int = 0
    decisions: int = 0
    regret: float = 0


class Link(NamedTuple):
    agent: int
    partner: int


@dataclass
class Period:
    """The jobs between two shifts."""

    jobs: range
    failure: list[float]
    best: list[float]
    handed: Counter[Link] = field(default_factory=Counter)
    done: Counter[Link] = field(default_factory=Counter)
    trust: dict[Link, float] = field(default_factory=dict)
    """At its end, like `trusted`."""
    trusted: list[Team] = field(default_factory=list)
    """The choice that each agent trusts most; empty for those who have none."""


@dataclass
class History:
    jobs: list[Tally] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    longest_failure: Chain = ()


def split(count: int, parts: int) -> list[range]:
    return [range(count * part // parts, count * (part + 1) // parts) for part in range(parts)]


def simulate(network: Network, settings: Settings, chance: Random, progress: Progress) -> History:
    history, opinions = History(), Opinions(network, settings)
    for shifts, jobs in enumerate(split(settings.jobs, settings.shifts + 1)):
        failure = network.failure_after(shifts)
        period = Period(jobs, failure, network.best_chances(failure))
        work = _Work(network, settings.exploration, opinions, period, chance)
        for job in jobs:
            progress(job, settings.jobs)
            tally = Tally(period.best[0])
            chain = work.task(0, job, tally)
            tally.finished = not chain
            history.jobs.append(tally)
            history.longest_failure = max(chain, history.longest_failure, key=len)
        for agent, held in enumerate(opinions.held_by):
            period.trust.update({Link(agent, p): opinion.trust for p, opinion in held.items()})
            teams = network.choices[agent]
            period.trusted.append(teams[work.favourites(agent)[0]] if teams else ())
        history.periods.append(period)
    progress(settings.jobs, settings.jobs)
    return history


class _Work:
    def __init__(
        self,
        network: Network,
        exploration: float,
        opinions: Opinions,
        period: Period,
        chance: Random,
    ) -> None:
        self.choices, self.exploration = network.choices, exploration
        self.opinions, self.period, self.chance = opinions, period, chance
        self.worth = [
            [prod(period.best[partner] for partner in team) for team in teams]
            for teams in network.choices
        ]

    def task(self, agent: int, job: int, tally: Tally) -> Chain:
        """An agent first hands work on. If all of it is done, it tries its own part."""
        nearest: Chain = ()
        for partner in self._choose(agent, tally):
            chain = self.task(partner, job, tally)
            self.opinions.note(agent, partner, len(chain), job)
            link = Link(agent, partner)
            self.period.handed[link] += 1
            tally.tasks += 1
            if chain:
                tally.failed += 1
                tally.passed_on += len(chain) > 1
                nearest = min(nearest or chain, chain, key=len)
            else:
                self.period.done[link] += 1
        if nearest or self.chance.random() < self.period.failure[agent]:
            return (*nearest, agent)
        return ()

    def favourites(self, agent: int) -> list[int]:
        """The choices whose members have the highest mean trust."""
        held = self.opinions.held_by[agent]
        trust = [sum([held[p].trust for p in team]) / len(team) for team in self.choices[agent]]
        most = max(trust)
        return [place for place, value in enumerate(trust) if value == most]

    def _choose(self, agent: int, tally: Tally) -> Team:
        teams = self.choices[agent]
        if len(teams) < 2:
            return teams[0] if teams else ()
        explores = self.chance.random() < self.exploration
        chosen = self.chance.choice(range(len(teams)) if explores else self.favourites(agent))
        tally.decisions += 1
        tally.regret += max(self.worth[agent]) - self.worth[agent][chosen]
        return teams[chosen]
