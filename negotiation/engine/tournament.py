"""Every agent against every agent, itself included, on one scenario."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any, Self

import numpy as np

from foundation.messages import InputError, _
from foundation.tables.writing import Cell
from negotiation.engine import salary
from negotiation.engine.agents import agent_named
from negotiation.engine.agents.agent import Floats
from negotiation.engine.bargaining import (
    Deals,
    check_deadline,
    everyone_else,
    frontier_utilities,
    integrativeness,
    negotiate_many,
)
from negotiation.engine.bidders import Bidders, Ints
from negotiation.engine.opponents import made_up_worker
from negotiation.engine.pareto import Frontier
from negotiation.engine.scenario import Domain, Preferences

MOST_PEOPLE = 2000
MOST_PROFILES = 20


@dataclass(frozen=True)
class Entrants:
    """Who meets whom. Each pair is a row of `a` and a row of `b`."""

    domain: Domain
    names: Sequence[str]
    a: Sequence[Preferences]
    b: Sequence[Preferences]
    pairs: Ints

    @classmethod
    def of_profiles(cls, domain: Domain, names: Sequence[str], all_: Sequence[Preferences]) -> Self:
        """Each profile meets each later one."""
        if not 2 <= len(all_) <= MOST_PROFILES:
            raise InputError(_("Give from 2 to %(most)s profiles."), most=MOST_PROFILES)
        return cls(domain, names, all_, all_, np.transpose(np.triu_indices(len(all_), 1)))

    @classmethod
    def of_salary(cls, people: int, seed: int) -> Self:
        """Each made-up worker meets every other as boss."""
        if not 2 <= people <= MOST_PEOPLE:
            raise InputError(_("There must be from 2 to %(most)s people."), most=MOST_PEOPLE)
        lot = Random(seed)
        workers = [made_up_worker(salary.DOMAIN, lot) for _person in range(people)]
        names = [f"made-up {number}" for number in range(1, people + 1)]
        bosses = [worker.as_boss() for worker in workers]
        return cls(salary.DOMAIN, names, workers, bosses, everyone_else(people))


@dataclass(frozen=True)
class Leg:
    agents: tuple[str, str]
    opener: int
    deals: Deals
    integrativeness: Floats


class Contest:
    """Every pair is played twice, so that each side opens once."""

    def __init__(self, entrants: Entrants, agents: Sequence[str], deadline: int, seed: int) -> None:
        check_deadline(deadline)
        for name in agents:
            agent_named(name)
        self.entrants, self.deadline, self.seed = entrants, deadline, seed
        self.agents = list(dict.fromkeys(agents))
        self._totals: dict[tuple[str, str], Floats] = {}

    def legs(self, progress: Callable[[int, int], object] | None = None) -> Iterator[Leg]:
        """One at a time, so that memory holds one leg. `report` sums up those played."""
        a, b = (Bidders.of(side, self.seed) for side in (self.entrants.a, self.entrants.b))
        plan = list(product(self.agents, self.agents, (0, 1)))
        self._totals = {}
        for done, (agent_a, agent_b, opener) in enumerate(plan, 1):
            deals = negotiate_many(
                a, b, self.entrants.pairs, agent_a, agent_b, self.deadline, opener=opener
            )
            leg = Leg((agent_a, agent_b), opener, deals, integrativeness(a, b, deals))
            sums = [len(deals.pairs), deals.agreed.sum(), deals.offers.sum()]
            sums += [np.nansum(leg.integrativeness), *deals.utilities.sum(axis=0)]
            self._totals[leg.agents] = np.array(sums) + self._totals.get(leg.agents, 0)
            yield leg
            if progress:
                progress(done, len(plan))

    @property
    def header(self) -> list[str]:
        columns = "a b agent_a agent_b opener agreed offers utility_a utility_b integrativeness"
        return [*columns.split(), *(f"deal: {i.name}" for i in self.entrants.domain.issues)]

    def rows(self, progress: Callable[[int, int], object] | None = None) -> Iterator[list[Cell]]:
        """Play every leg, and give one row for each negotiation."""
        names, issues = self.entrants.names, self.entrants.domain.issues
        for leg in self.legs(progress):
            deals = leg.deals
            columns = deals.pairs, deals.offers, deals.utilities, leg.integrativeness
            for (a, b), offers, utilities, share, outcome in zip(
                *(column.round(12).tolist() for column in (*columns, deals.outcomes)), strict=True
            ):
                agreed = outcome[0] >= 0
                deal = [share, *(i.levels[at] for i, at in zip(issues, outcome, strict=True))]
                played = [names[a], names[b], *leg.agents, "ab"[leg.opener], agreed, offers]
                yield [*played, *utilities, *(deal if agreed else [None] * len(deal))]

    def report(self) -> dict[str, Any]:
        pairings = [_pairing(agents, *sums.tolist()) for agents, sums in self._totals.items()]
        return {
            "outcomes": self.entrants.domain.size,
            "pairs": len(self.entrants.pairs),
            "deadline": self.deadline,
            "seed": self.seed,
            "negotiations": sum(pairing["negotiations"] for pairing in pairings),
            "agents": {agent: _mean_utility(agent, pairings) for agent in self.agents},
            "pairings": pairings,
            "frontier": self._frontier(),
        }

    def _frontier(self) -> list[tuple[float, float]] | None:
        if len(self.entrants.pairs) == 1:
            with suppress(InputError):  # Too long to find; the rest of the report stands.
                return frontier_utilities(Frontier(self.entrants.a[0], self.entrants.b[1]))
        return None


def _pairing(
    agents: tuple[str, str],
    played: float,
    agreed: float,
    offers: float,
    shares: float,
    *sums: float,
) -> dict[str, Any]:
    return {
        "agents": list(agents),
        "negotiations": int(played),
        "agreed": int(agreed),
        "offers": offers / played,
        "utilities": [total / played for total in sums],
        "integrativeness": shares / agreed if agreed else None,
    }


def _mean_utility(agent: str, pairings: Sequence[Mapping[str, Any]]) -> float:
    """Over both sides and every opponent."""
    own = [p["utilities"][side] for p in pairings for side in (0, 1) if p["agents"][side] == agent]
    return float(np.mean(own))
