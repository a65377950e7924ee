"""How a policy drives against simulated walkers, and what each level changes."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from driving.engine import street, streets
from driving.engine.levels import ALL_LEVELS, HIGHEST, LOWEST, NEUTRAL, Levels
from driving.engine.policies import Policy
from driving.engine.senses import sense

# Each term's own measure, and the way in which a higher level should move it.
MEASURES = {
    "speed": ("mean_speed", 1),
    "position": ("mean_distance", -1),
    "steering": ("mean_steering", -1),
}
LEAST_CHANGE = 0.15


class Evaluation(NamedTuple):
    """Means are over every tick of every episode."""

    episodes: int
    arrivals: int
    collisions: int
    timeouts: int
    mean_seconds: float  # of an episode
    mean_speed: float  # metres a second
    mean_distance: float  # metres to the goal
    mean_steering: float  # radians a tick


class Effect(NamedTuple):
    """Of raising a term from the lowest level to the highest."""

    measure: str
    at_lowest: float  # with the other two terms neutral
    at_highest: float
    change: float  # as a share of `at_lowest`; positive is the right way
    changes: list[float]  # under each of the 25 settings of the other two terms


def evaluate(car: Policy, states: streets.Columns, walkers: streets.Columns) -> Evaluation:
    """The crossings that `streets.set_up` gave, all at once, each as `simulate` would play it."""
    episodes = states.shape[1]
    arrivals = collisions = ticks = 0
    speed = distance = steering = 0.0
    while states.size:
        before = streets.as_state(states)
        actions = before.action
        if np.any(street.chooses(before)):
            actions = car.scores(np.array(sense(before)).T).argmax(axis=1)
        states = streets.tick(states, walkers, actions)
        after = streets.as_state(states)
        ticks += states.shape[1]
        speed += int(after.speed.sum())
        distance += float(np.sum(street.distance_to_goal(after)))
        steering += int(abs(after.heading - before.heading).sum())
        collided = np.asarray(street.touching(after))
        collisions += int(collided.sum())
        arrivals += int((~collided & (after.x >= street.GOAL_X)).sum())
        running = ~streets.has_ended(states)
        states, walkers = states[:, running], walkers[:, running]
    return Evaluation(
        episodes,
        arrivals,
        collisions,
        episodes - arrivals - collisions,
        ticks / episodes / street.TICKS_PER_SECOND,
        *(total / ticks / 100 for total in (speed, distance, steering)),
    )


def effect(term: str, evaluations: Mapping[Levels, Evaluation]) -> Effect:
    measure, direction = MEASURES[term]

    def ends(others: Levels) -> list[float]:
        return [
            getattr(evaluations[others._replace(**{term: level})], measure)
            for level in (LOWEST, HIGHEST)
        ]

    def change(others: Levels) -> float:
        low, high = ends(others)
        return direction * (high - low) / low if low else 0.0

    low, high = ends(NEUTRAL)
    changes = [change(levels) for levels in ALL_LEVELS if getattr(levels, term) == 0]
    return Effect(measure, low, high, change(NEUTRAL), changes)
