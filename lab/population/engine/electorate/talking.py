"""Voters meet, seated by the code that seats real people, and move as deliberation's model says."""

from collections.abc import Callable
from functools import cache

import numpy as np

from deliberation.engine.groupings import GROUPINGS, Schedule, schedule
from deliberation.engine.measures import Floats
from deliberation.engine.simulation import kernels
from deliberation.engine.simulation.population import draw_minds
from deliberation.engine.simulation.settings import Settings
from lab.population.engine.electorate.settings import MEETING, VoteSettings
from lab.population.engine.people import Ints

SEATING_EFFORT = 0.02
"""A real meeting's search takes seconds, to spare a last few pairs from meeting twice."""


def after_talking(
    liked: Floats,
    homes: Ints,
    grouping: str,
    settings: VoteSettings,
    seed: int,
    tick: Callable[[], None],
) -> Floats:
    """The same seed brings the same people, with the same minds, to every grouping.

    A person's side, whose words weigh more, is their neighbourhood.
    """
    lots, way = np.random.default_rng(seed), GROUPINGS[grouping]
    talkers = lots.permutation(len(liked))[: round(settings.talk_share * len(liked))]
    meetings = -(-len(talkers) // MEETING)
    moved = liked.copy()
    if not meetings:
        return moved
    minds, usual = np.empty((len(liked), 3)), Settings(voters=MEETING)
    for people in np.array_split(talkers, meetings):
        minds[people] = draw_minds(usual, lots)[: len(people)]
    if grouping == "homogeneous":
        talkers = talkers[np.argsort(homes[talkers], kind="stable")]

    def seat(people: int, traits: list[list[int]], seed: int) -> Schedule:
        groups = max(1, min(round(people / settings.talk_group), people // 2))
        rounds = settings.talk_rounds if way.changes else 1
        return schedule(people, groups, rounds, grouping, seed, traits, effort=SEATING_EFFORT)

    # People come in an order drawn by lot, so one plan serves every meeting of its size.
    plan_for = cache(lambda people: seat(people, [], seed))
    sides = homes.astype(np.int64)
    for people in np.array_split(talkers, meetings):
        tick()
        if way.needs_traits:
            rounds = seat(len(people), [homes[people].tolist()], int(lots.integers(2**62)))
        else:
            rounds = plan_for(len(people))
        for groups in rounds:
            sizes = [len(group) for group in groups]
            turns = np.lexsort((lots.random(len(people)), np.repeat(range(len(sizes)), sizes)))
            speakers = people[np.concatenate(groups)[turns]]
            kernels.talk(moved, speakers, np.cumsum([0, *sizes]), sides, minds)
    return moved
