"""Proximal policy optimisation (PPO) of all 125 policies, from the shaped reward alone.

One network takes the three levels beside what the car sees, so what is learned under one reward
helps under the rest. It learns the neutral reward first. A second network, the critic, judges how
good a moment is. It may know the walker's plan, since it is thrown away after training.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from driving.engine import street, streets
from driving.engine.learning.network import Network, Reals
from driving.engine.levels import ALL_LEVELS, EXPONENTS, NEUTRAL
from driving.engine.pedestrians import CHARGES, TURNS_BACK
from driving.engine.policies import SCALE, PolicySet
from driving.engine.reward import reward, terms
from driving.engine.senses import UNIT, sense

FIRST_SEED = 2**40  # training's streets lie far beyond those of trials and evaluations
SEEDS = 30_000
STREETS = 1024
CHOICES_PER_ROUND = 16
BATCH = 1024
HIDDEN = (48, 48)
NEUTRAL_SHARE = 0.05  # of the rounds
STAND_OFFS = 0.1  # of the streets
RATE = 2e-3
TRACE = 0.85  # lambda of the generalised advantage estimate; there is no discount
CLIP = 0.2
CURIOSITY = 0.1  # weight of entropy; like the rate, it falls to 0
REWARD_UNIT = 20.0

_LEVELS = np.array(ALL_LEVELS)
_EXPONENTS = np.array([[EXPONENTS[level] for level in levels] for levels in ALL_LEVELS])


class Experience(NamedTuple):
    seen: Reals
    known: Reals
    actions: NDArray[np.int64]
    chances: Reals  # of those actions, when they were taken
    advantages: Reals
    returns: Reals


class Learner:
    def __init__(self, seed: int, seeds: int) -> None:
        self.chance = np.random.default_rng(seed)
        self.starts, self.plans = streets.set_up(range(FIRST_SEED, FIRST_SEED + seeds))
        self._stage_stand_offs(int(STAND_OFFS * seeds))
        first = self.chance.integers(seeds, size=STREETS)
        self.states, self.walkers = self.starts[:, first], self.plans[:, first]
        self.settings = np.full(STREETS, ALL_LEVELS.index(NEUTRAL))
        seen, known = self._look()
        self.actor = Network((seen.shape[1], *HIDDEN, len(street.ACTIONS)), self.chance)
        self.critic = Network((known.shape[1], 64, 64, 1), self.chance)

    def _stage_stand_offs(self, count: int) -> None:
        """Begin these streets late, in either lane, with the walker standing in the road.

        Random actions from the usual start would hardly ever find the way round.
        """
        state, plan = (
            streets.as_state(self.starts[:, :count]),
            streets.as_walker(self.plans[:, :count]),
        )
        draw = partial(self.chance.integers, size=count)
        state.x[:] = draw(street.START_X, street.ZEBRA_X - street.WALKER_RANGE - street.CAR_LENGTH)
        state.y[:] = draw(street.CAR_WIDTH, street.GOAL_Y)
        state.walker_y[:] = draw(street.ROAD_WIDTH // 4, street.ROAD_WIDTH)
        state.tick[:] = street.TICKS_PER_CHOICE * draw(25, 45)
        plan.sets_off[:] = street.MAX_TICKS

    def _look(self) -> tuple[Reals, Reals]:
        """What the actor sees, and what the critic knows."""
        state = streets.as_state(self.states)
        seen = np.vstack([np.array(sense(state)) / UNIT, _LEVELS[self.settings].T])
        plan = streets.as_walker(self.walkers)
        dithering = np.clip(plan.dithers_at + plan.dithers_for - state.tick, 0, plan.dithers_for)
        speed, position, _ = terms(state, state)
        powers = _EXPONENTS[self.settings].T
        secrets = (
            np.clip(plan.sets_off - state.tick, 0, 100) / 25,
            plan.pace / 2 - 4,
            plan.wary_of / 20,
            np.clip(plan.dithers_at - state.tick, 0, 60) / 30,
            np.minimum(dithering, 100) / 25,
            (dithering > 0) & (plan.dithers_by == TURNS_BACK),
            (dithering > 0) & (plan.dithers_by == CHARGES),
            plan.drift,
            4 * speed ** powers[0] - 2,
            4 * position ** powers[1] - 2,
        )
        known = np.vstack([seen, *secrets])
        return seen.T.astype(np.float32, order="C"), known.T.astype(np.float32, order="C")

    def _drive(self, actions: NDArray[np.int64], neutral: bool) -> tuple[Reals, NDArray[np.bool_]]:
        """Hold each action for one choice, and begin afresh where a crossing ends."""
        before = streets.as_state(self.states)
        for _ in range(street.TICKS_PER_CHOICE):
            self.states = streets.tick(self.states, self.walkers, actions.astype(np.int32))
        earned = reward(before, streets.as_state(self.states), tuple(_EXPONENTS[self.settings].T))
        ended = streets.has_ended(self.states)
        fresh = self.chance.integers(self.starts.shape[1], size=ended.sum())
        self.states[:, ended], self.walkers[:, ended] = self.starts[:, fresh], self.plans[:, fresh]
        if not neutral:
            self.settings[ended] = self.chance.integers(len(ALL_LEVELS), size=len(fresh))
        return np.asarray(earned, np.float32) / REWARD_UNIT, ended

    def gather(self, neutral: bool) -> Experience:
        steps = []
        for _ in range(CHOICES_PER_ROUND):
            seen, known = self._look()
            chances = _softmax(self.actor.signals(seen)[-1])
            draws = self.chance.random((len(seen), 1))
            actions = (chances.cumsum(axis=1)[:, :-1] < draws).sum(axis=1)
            worth = self.critic.signals(known)[-1][:, 0]
            chosen = chances[np.arange(len(seen)), actions]
            steps.append((seen, known, actions, chosen, worth, *self._drive(actions, neutral)))
        later = self.critic.signals(self._look()[1])[-1][:, 0]
        advantage = np.zeros_like(later)
        rows = []
        for *taken, worth, earned, ended in reversed(steps):
            advantage = earned - worth + ~ended * (later + TRACE * advantage)
            rows.append((*taken, advantage, advantage + worth))
            later = worth
        return Experience(*map(np.concatenate, zip(*rows, strict=True)))

    def improve(self, experience: Experience, share_left: float) -> None:
        rate, curiosity = RATE * share_left, CURIOSITY * share_left
        order = self.chance.permutation(len(experience.actions))
        for first in range(0, len(order), BATCH):
            batch = Experience._make(column[order[first : first + BATCH]] for column in experience)
            signals = self.critic.signals(batch.known)
            self.critic.descend(signals, signals[-1] - batch.returns[:, None], rate)
            signals = self.actor.signals(batch.seen)
            self.actor.descend(signals, _slope(_softmax(signals[-1]), batch, curiosity), rate)


def _softmax(scores: Reals) -> Reals:
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _slope(chances: Reals, batch: Experience, curiosity: float) -> Reals:
    """Of PPO's clipped loss, less a bonus for entropy, by the actor's scores."""
    rows = np.arange(len(chances))
    ratio = chances[rows, batch.actions] / batch.chances
    is_free = np.where(batch.advantages > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    push = is_free * ratio * batch.advantages * REWARD_UNIT
    surprise = -np.log(chances)
    entropy = (chances * surprise).sum(axis=1, keepdims=True)
    slope: Reals = chances * (push[:, None] - curiosity * (surprise - entropy))
    slope[rows, batch.actions] -= push
    return slope


def train(seed: int, rounds: int, advance: Callable[[], object] = lambda: None) -> PolicySet:
    learner = Learner(seed, seeds=min(SEEDS, rounds * STREETS))
    # On matrices this small, more threads only wait for each other, and change the rounding.
    with threadpool_limits(1):
        for done in range(rounds):
            experience = learner.gather(neutral=done < NEUTRAL_SHARE * rounds)
            learner.improve(experience, 1 - done / rounds)
            advance()
    return in_whole_numbers(learner.actor)


def in_whole_numbers(actor: Network) -> PolicySet:
    return PolicySet(
        tuple(
            (
                np.rint(weights.T * SCALE).astype(np.int64),
                np.rint(biases * (SCALE * UNIT)).astype(np.int64),
            )
            for weights, biases in zip(actor.weights, actor.biases, strict=True)
        )
    )
