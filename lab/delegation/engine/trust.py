"""What agents have seen of each other, and how far they trust each other for it."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import exp

from lab.delegation.engine.network import Network
from lab.delegation.engine.settings import Settings


def score(position: int, discount: float) -> float:
    """For an agent at this place in a chain of failure: 1 caused it, and 0 means success."""
    return (1 - 1 / position) * discount if position else 1.0


@dataclass(slots=True)
class RecentMean:
    """A mean in which a score's weight shrinks by `fading` with each job since."""

    mean: float = 0
    weight: float = 0
    last_job: int = 0

    def add(self, value: float, job: int, fading: float) -> None:
        self.weight = self.weight * fading ** (job - self.last_job) + 1
        self.mean += (value - self.mean) / self.weight
        self.last_job = job


@dataclass(slots=True)
class Opinion:
    """One agent's knowledge of one partner."""

    trust: float
    tasks: int = 0
    successes: int = 0
    image: RecentMean = field(default_factory=RecentMean)
    """Of its own scores."""
    reputation: RecentMean = field(default_factory=RecentMean)
    """Of the scores that others gave."""


class Opinions:
    def __init__(self, network: Network, settings: Settings) -> None:
        self._settings = settings
        self._fading: float = 0.5 ** (1 / settings.memory)
        self.held_by = [
            {partner: Opinion(settings.first_trust) for partner in network.partners(agent)}
            for agent in range(len(network.names))
        ]
        self._about: dict[int, list[Opinion]] = defaultdict(list)
        for opinions in self.held_by:
            for partner, opinion in opinions.items():
                self._about[partner].append(opinion)
        # An agent shows every score that it was ever given.
        self._references = [RecentMean() for _name in network.names]

    def note(self, agent: int, partner: int, position: int, job: int) -> None:
        """Score a task, and bring everybody's trust in the partner up to date."""
        value = score(position, self._settings.discount)
        own = self.held_by[agent][partner]
        own.tasks += 1
        own.successes += not position
        references = self._references[partner]
        references.add(value, job, self._fading)
        for opinion in self._about[partner]:
            (opinion.image if opinion is own else opinion.reputation).add(value, job, self._fading)
            opinion.trust = self._trust(opinion, references)

    def _trust(self, opinion: Opinion, references: RecentMean) -> float:
        image, reputation = opinion.image, opinion.reputation
        # A source with no scores yet has a mean of 0, and is not counted.
        sources = 1 + (image.weight > 0) + (reputation.weight > 0)
        competence = (image.mean + reputation.mean + references.mean) / sources
        rate = self._settings.first_trust
        if opinion.tasks:
            rate = opinion.successes / opinion.tasks / (1 + exp(-opinion.tasks))
        weight = self._settings.competence_weight
        return weight * competence + (1 - weight) * rate
