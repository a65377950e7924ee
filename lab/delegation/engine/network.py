"""Who can hand work to whom, and the best that could be done knowing everybody's skill."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import prod

from foundation.messages import InputError, _

SKILLS = {"master": 0.0, "competent": 0.5, "novice": 0.8}
"""The chance of failing at each."""

MOST_LEVELS = 20
MOST_TASKS = 1000

type Team = tuple[int, ...]
"""One or more agents, who must all succeed."""


@dataclass(frozen=True)
class Network:
    """Agents are numbered level by level. Agent 0 starts every job, and partners come later."""

    names: Sequence[str]
    failure: Sequence[float]
    """Each agent's chance of failing at its own part, before any shift."""
    choices: Sequence[Sequence[Team]]
    """An agent hands its task to one of these, if it has any."""
    levels: Sequence[range]

    def partners(self, agent: int) -> list[int]:
        return sorted({partner for team in self.choices[agent] for partner in team})

    def failure_after(self, shifts: int) -> list[float]:
        """Each shift moves a level's chances a third of the way round it."""
        return [
            self.failure[level[(place - shifts * max(1, round(len(level) / 3))) % len(level)]]
            for level in self.levels
            for place in range(len(level))
        ]

    def best_chances(self, failure: Sequence[float]) -> list[float]:
        """Each agent's chance of finishing a task if it, and all below it, choose perfectly."""
        best = [0.0] * len(self.names)
        for agent in reversed(range(len(best))):
            teams = (prod(best[partner] for partner in team) for team in self.choices[agent])
            best[agent] = (1 - failure[agent]) * max(teams, default=1)
        return best

    def heaviest_job(self, cost: Sequence[float]) -> float:
        """The most that one job can cost, given the cost of a task at each agent."""
        total = list(cost)
        for agent in reversed(range(len(total))):
            teams = (sum(total[partner] for partner in team) for team in self.choices[agent])
            total[agent] += max(teams, default=0)
        return total[0]


def connect(failure: Mapping[str, float], teams: Mapping[str, Sequence[Sequence[str]]]) -> Network:
    """The network of these agents, who keep their order within a level."""
    depth = _depths({name: teams.get(name, ()) for name in failure})
    names = sorted(failure, key=depth.__getitem__)
    index = {name: agent for agent, name in enumerate(names)}
    depths = [depth[name] for name in names]
    starts = [depths.index(level) for level in range(depths[-1] + 1)]
    network = Network(
        names,
        [failure[name] for name in names],
        [[tuple(sorted(index[p] for p in team)) for team in teams.get(n, ())] for n in names],
        [range(*ends) for ends in zip(starts, [*starts[1:], len(names)], strict=True)],
    )
    if network.heaviest_job([1] * len(names)) > MOST_TASKS:
        raise InputError(
            _("One job could split into more than %(most)s tasks. Use fewer or smaller teams."),
            most=MOST_TASKS,
        )
    return network


def _depths(teams: Mapping[str, Sequence[Sequence[str]]]) -> dict[str, int]:
    """The longest chain that leads to each agent."""
    delegators: dict[str, list[str]] = {name: [] for name in teams}
    for name, own in teams.items():
        for team in own:
            for partner in team:
                delegators[partner].append(name)
    try:
        order = list(TopologicalSorter(delegators).static_order())
    except CycleError as error:
        raise InputError(
            _("Work would go round in a circle: %(circle)s. Take out one of these steps."),
            circle=" → ".join(error.args[1])[:300],
        ) from None
    firsts = [name for name in teams if not delegators[name]]
    if len(firsts) > 1:
        raise InputError(
            _(
                "Nobody hands work to “%(one)s” or to “%(other)s”. Only one agent can start "
                "the jobs, so make the other somebody's partner."
            ),
            one=firsts[0],
            other=firsts[1],
        )
    depth: dict[str, int] = {}
    for name in order:
        depth[name] = max((depth[above] + 1 for above in delegators[name]), default=0)
        if depth[name] > MOST_LEVELS:
            raise InputError(
                _("The chain to “%(name)s” has more than %(most)s steps, which is the limit."),
                name=name,
                most=MOST_LEVELS,
            )
    return depth
