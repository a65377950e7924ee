"""What can be set, and the mixes of rewards."""

from dataclasses import dataclass
from typing import NamedTuple

from foundation.messages import _
from foundation.parameters import choice, number


class Rewards(NamedTuple):
    exit: float
    collision: float
    distance: float


MIXES = {
    "equal": (_("Equal weights"), Rewards(1, 1, 1)),
    "no_exit": (_("No exit reward"), Rewards(0, 1, 1)),
    "half_exit": (_("Half exit reward"), Rewards(0.5, 1, 1)),
    "double_exit": (_("Double exit reward"), Rewards(2, 1, 1)),
    "no_collision": (_("No collision penalty"), Rewards(1, 0, 1)),
    "half_collision": (_("Half collision penalty"), Rewards(1, 0.5, 1)),
    "double_collision": (_("Double collision penalty"), Rewards(1, 2, 1)),
    "no_distance": (_("No distance reward"), Rewards(1, 1, 0)),
    "half_distance": (_("Half distance reward"), Rewards(1, 1, 0.5)),
    "double_distance": (_("Double distance reward"), Rewards(1, 1, 2)),
}
MIX_LABELS = {name: label for name, (label, _weights) in MIXES.items()}


@dataclass(frozen=True)
class Settings:
    mix: str = choice(
        "double_collision",
        MIX_LABELS,
        _("Reward mix"),
        _("People are rewarded for getting out and for coming nearer, and lose by colliding."),
    )
    against: str = choice(
        "equal",
        MIX_LABELS,
        _("Mix to compare with"),
        _("A second crowd learns under this. Choose the same mix to see what chance alone does."),
    )
    people: int = number(20, 1, 200, _("People in the room"))
    drills: int = number(
        200, 1, 5000, _("Practice drills"), _("How often each crowd leaves the room to learn.")
    )
    leaves: int = number(
        12, 2, 40, _("Most rules in a tree"), _("More rules are more faithful, and harder to read.")
    )
    tests: int = number(
        20,
        5,
        200,
        _("Test drills"),
        _("After learning: this many to draw the tree from, and as many new ones for the figures."),
        advanced=True,
    )
    exit_reward: float = number(
        1.0,
        0,
        100,
        _("Exit reward"),
        _("Before the mix drops, halves or doubles it."),
        advanced=True,
    )
    collision_penalty: float = number(
        1.0, 0, 100, _("Collision penalty"), _("For each collision, before the mix."), advanced=True
    )
    distance_reward: float = number(
        1.0,
        0,
        100,
        _("Distance reward"),
        _("For a step straight towards the exit, before the mix."),
        advanced=True,
    )
    learning_rate: float = number(
        0.1,
        0.001,
        1,
        _("Learning rate"),
        _("How far one experience moves what a choice is thought to be worth."),
        advanced=True,
    )
    discount: float = number(
        0.5,
        0,
        0.99,
        _("Discount"),
        _("What a reward is worth if it comes one step later."),
        advanced=True,
    )
    exploration: float = number(
        0.1,
        0,
        1,
        _("Exploration"),
        _("The share of choices made at random in practice."),
        advanced=True,
    )

    def rewards(self, mix: str) -> Rewards:
        _label, weights = MIXES[mix]
        return Rewards(
            weights.exit * self.exit_reward,
            weights.collision * self.collision_penalty,
            weights.distance * self.distance_reward,
        )
