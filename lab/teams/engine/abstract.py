"""A task in which each decision has one best action, and agents differ in their mistakes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from lab.engine.model import Progress
from lab.teams.engine.agents import Agent
from lab.teams.engine.record import Contest, Record, Team, Whole, joined, line_ups
from lab.teams.engine.settings import Settings
from lab.teams.engine.voting import decide

BEST = 0
DECISIONS_AT_ONCE = 500


def contest(settings: Settings, agents: Sequence[Agent], seed: int, progress: Progress) -> Contest:
    best_first = sorted(agents, key=lambda agent: (-agent.accuracy, agent.name))
    seated = line_ups(best_first[: settings.kinds], settings.members)
    batch = DECISIONS_AT_ONCE // settings.decisions
    chance = np.random.default_rng(seed)
    teams = {}
    for place, (kind, members) in enumerate(seated.items()):
        asks, stream = (1 if kind == "alone" else settings.asks), chance.spawn(1)[0]
        records = []
        for done in range(0, settings.attempts, batch):
            progress(place * settings.attempts + done, len(seated) * settings.attempts)
            attempts = min(batch, settings.attempts - done)
            records.append(_attempt(settings, members, attempts, asks, stream))
        teams[kind] = Team([agent.name for agent in members], joined(records))
    return Contest({agent.name: agent.accuracy for agent in best_first}, teams)


def _attempt(
    settings: Settings, members: Sequence[Agent], attempts: int, asks: int, chance: Generator
) -> Record:
    def drawn(agent: Agent, times: int) -> Whole:
        shape = (attempts * settings.decisions, times)
        mistakes = chance.integers(BEST + 1, settings.actions, shape)
        return np.where(chance.random(shape) < agent.accuracy, BEST, mistakes)

    favourites = {agent: drawn(agent, 1) for agent in dict.fromkeys(members)}
    answers = []
    for agent in members:
        fresh = drawn(agent, asks)
        answers.append(np.where(chance.random(fresh.shape) < agent.habit, favourites[agent], fresh))
    chosen, votes = decide(np.stack(answers, axis=1), settings.rule, chance)
    right = (chosen == BEST).reshape(attempts, -1).sum(axis=1)
    # In floats, 0.28 of 25 is a little over 7.
    needed = math.ceil(round(settings.needed * settings.decisions, 9))
    attempt, step = np.divmod(np.arange(len(chosen)), settings.decisions)
    return Record(attempt, step, votes, chosen, right >= needed)
