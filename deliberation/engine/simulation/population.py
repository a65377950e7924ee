"""Made-up people: what they want, how many options they tick, and how readily they are moved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deliberation.engine.measures import Flags, Floats
from deliberation.engine.simulation import kernels
from deliberation.engine.simulation.committees import Lots
from deliberation.engine.simulation.kernels import Integers
from deliberation.engine.simulation.settings import Settings


@dataclass(frozen=True)
class Population:
    rankings: Integers
    """Each voter's options, favourite first."""
    ballot_sizes: Integers
    minority: Flags

    @cached_property
    def approvals(self) -> Flags:
        return _top(self.rankings, self.ballot_sizes)

    def draw_utilities(self, lots: Lots) -> Floats:
        """Uniform draws, sorted along each voter's ranking."""
        utilities = np.empty(self.rankings.shape)
        falling = np.sort(lots.random(self.rankings.shape))[:, ::-1]
        np.put_along_axis(utilities, self.rankings, falling, axis=1)
        return utilities

    def ballots(self, utilities: Floats) -> Flags:
        """Everyone ticks as many options as they did at first."""
        return _top(np.argsort(-utilities, kind="stable"), self.ballot_sizes)


def mallows(voters: int, options: int, phi: float, lots: Lots) -> Integers:
    """Orderings whose chance falls by a factor φ with each swap away from 0, 1, 2…

    Each item in turn overtakes j of those before it, with a chance in proportion to φ^j.
    """
    totals = np.cumsum(phi ** np.arange(options, dtype=float))
    orderings: Integers = np.searchsorted(totals, lots.random((voters, options)) * totals)
    kernels.insert_in_turn(orderings)
    return orderings


def draw_population(settings: Settings, lots: Lots) -> Population:
    voters, options = settings.voters, settings.candidates
    minority = sides(settings)
    references = np.array([lots.permutation(options) for _side in range(2)])[minority.astype(int)]
    noise = mallows(voters, options, settings.phi, lots)
    values, places = (noise, references) if settings.noisy_labels else (references, noise)
    sizes = lots.normal(settings.mean_ballot, settings.ballot_spread, voters).round()
    return Population(
        np.take_along_axis(values, places, axis=1),
        sizes.clip(1, options).astype(np.int64),
        minority,
    )


def population_behind(approvals: Flags, minority: Flags, lots: Lots) -> Population:
    """People who would cast these ballots. What a ballot does not tell is drawn by lot."""
    rankings = np.argsort(lots.random(approvals.shape) - approvals)
    return Population(rankings, approvals.sum(axis=1), minority)


def sides(settings: Settings) -> Flags:
    return np.arange(settings.voters) >= settings.voters - settings.minority


def draw_minds(settings: Settings, lots: Lots) -> Floats:
    """Δ, α and β for each voter."""
    least = settings.confidence_min, settings.alpha_min, settings.beta_min
    most = settings.confidence_max, settings.alpha_max, settings.beta_max
    minds = lots.uniform(least, most, (settings.voters, 3))
    minds[:, 2] *= minds[:, 1]
    return minds


def _top(rankings: Integers, sizes: Integers) -> Flags:
    ticked = np.empty(rankings.shape, bool)
    np.put_along_axis(ticked, rankings, np.arange(rankings.shape[1]) < sizes[:, None], axis=1)
    return ticked
