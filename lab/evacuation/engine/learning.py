"""Q-learning, with one table for the whole crowd."""

from random import Random

from lab.evacuation.engine.drills import Move
from lab.evacuation.engine.senses import ACTIONS, SITUATIONS
from lab.evacuation.engine.settings import Rewards, Settings


class Learner:
    def __init__(self, settings: Settings, rewards: Rewards, chance: Random) -> None:
        self.settings, self.rewards, self.chance = settings, rewards, chance
        self.worth = [[0.0] * len(ACTIONS) for _view in SITUATIONS]

    def choose(self, view: int) -> int:
        if self.chance.random() < self.settings.exploration:
            return self.chance.randrange(len(ACTIONS))
        return self._best(self.worth[view])

    def learn(self, move: Move) -> None:
        rewards, settings = self.rewards, self.settings
        target = rewards.distance * move.nearer - rewards.collision * move.collided
        if move.next_view is None:
            target += rewards.exit
        else:
            target += settings.discount * max(self.worth[move.next_view])
        worth = self.worth[move.view]
        worth[move.action] += settings.learning_rate * (target - worth[move.action])

    def policy(self) -> list[int]:
        """The best action for each view."""
        return [self._best(worth) for worth in self.worth]

    def _best(self, worth: list[float]) -> int:
        """Ties go by lot, or going ahead would be built in and not learned."""
        most = max(worth)
        if worth.count(most) == 1:
            return worth.index(most)
        return self.chance.choice([action for action, one in enumerate(worth) if one == most])
