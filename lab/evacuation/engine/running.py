"""Two crowds learn in one room, each under its own rewards, and are tested and explained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from explanations.engine.policies.trees import Tree, fit_tree
from explanations.engine.policies.wording import Speaker
from foundation.tables.writing import Cell
from lab.engine.model import Course, Outcome, Progress, Sheet
from lab.evacuation.engine import explaining
from lab.evacuation.engine.drills import Crowd
from lab.evacuation.engine.learning import Learner
from lab.evacuation.engine.room import Room
from lab.evacuation.engine.scores import Score, film, score_drills
from lab.evacuation.engine.senses import ACTIONS, DISCRETISER, SITUATIONS
from lab.evacuation.engine.settings import Settings

POINTS = 20
"""On a learning curve."""
MOVES_BETWEEN_REPORTS = 20_000


@dataclass(frozen=True)
class Trained:
    mix: str
    learner: Learner
    curve: list[dict[str, float]]
    policy: list[int]
    tree: Tree
    views: Counter[int]
    """How often each was met in the test drills."""
    figures: dict[str, float]
    film: dict[str, Any]


class _Reporter:
    """Counts work in drills, and speaks up within a long one too."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.progress, self.people = progress, settings.people
        self.done, self.moves = 0, 0
        self.total = 2 * (settings.drills + 3 * settings.tests)

    def pulse(self) -> None:
        self.moves += self.people
        if self.moves >= MOVES_BETWEEN_REPORTS:
            self.advance(0)

    def advance(self, drills: int) -> None:
        self.done, self.moves = self.done + drills, 0
        self.progress(self.done, self.total)


def compare_mixes(settings: Settings, room: Room, seed: int, progress: Progress) -> Outcome:
    reporter = _Reporter(settings, progress)
    crowd = Crowd(room, settings.people, reporter.pulse)
    # Each crowd has its own luck in practice, so that one mix twice shows what chance does.
    sides = {
        side: _train(crowd, settings, mix, Random(f"{seed} {side}"), seed, reporter)
        for side, mix in (("mix", settings.mix), ("against", settings.against))
    }
    first, second = sides.values()
    same = explaining.agreement(
        explaining.policy_of(first.tree),
        explaining.policy_of(second.tree),
        first.views + second.views,
    )
    positions = _stages(settings.drills)[1:]
    return Outcome(
        figures=first.figures | {"difference": 1 - same},
        courses={
            key: Course(
                positions,
                {side: [point[key] for point in one.curve] for side, one in sides.items()},
            )
            for key in ("steps", "collisions")
        },
        detail={
            "room": _plan(room),
            "time_limit": crowd.time_limit,
            "crowds": [_detail(one) for one in sides.values()],
        },
        sheets={
            "rules": Sheet(["crowd", "mix", "rule"], lambda: _rules(sides)),
            "q-values": Sheet(
                ["crowd", "mix", *DISCRETISER.names, "test_moments", "choice", *ACTIONS.values()],
                lambda: _q_values(sides),
            ),
        },
    )


def _stages(drills: int) -> list[int]:
    points = min(POINTS, drills)
    return [drills * point // points for point in range(points + 1)]


def _train(
    crowd: Crowd, settings: Settings, mix: str, chance: Random, seed: int, reporter: _Reporter
) -> Trained:
    learner, curve = Learner(settings, settings.rewards(mix), chance), []
    for begun, ended in pairwise(_stages(settings.drills)):
        score = Score(crowd.people * (ended - begun))
        for _drill in range(begun, ended):
            for moves in crowd.drill(crowd.place(chance), learner.choose, chance):
                score.add(moves)
                for move in moves:
                    learner.learn(move)
            reporter.advance(1)
        curve.append(score.figures())

    def tested(policy: Sequence[int], purpose: str) -> Score:
        score = score_drills(crowd, policy.__getitem__, settings.tests, f"{seed} {purpose}")
        reporter.advance(settings.tests)
        return score

    policy = learner.policy()
    examples = explaining.examples_of(explaining.choices_of(policy, tested(policy, "tree").views))
    tree = fit_tree(DISCRETISER, examples, settings.leaves)
    by_tree = explaining.policy_of(tree)
    own, following = tested(policy, "test"), tested(by_tree, "test").figures()
    figures = own.figures() | {
        "fidelity": explaining.agreement(policy, by_tree, own.views),
        "rules": explaining.rules_needed(examples),
        **{f"tree_{key}": following[key] for key in ("steps", "collisions", "out")},
    }
    filmed = film(crowd, policy.__getitem__, f"{seed} test")
    return Trained(mix, learner, curve, policy, tree, own.views, figures, filmed)


def _plan(room: Room) -> dict[str, Any]:
    parts = {"walls": room.walls, "pillars": room.pillars, "exits": room.exits}
    return {"columns": room.grid.columns, "rows": room.grid.rows} | {
        name: [list(room.grid.place(square)) for square in sorted(squares)]
        for name, squares in parts.items()
    }


def _detail(one: Trained) -> dict[str, Any]:
    return {
        "mix": one.mix,
        "rewards": one.learner.rewards._asdict(),
        "figures": one.figures,
        "tree": one.tree.as_data(),
        "policy": one.policy,
        "views": [list(pair) for pair in sorted(one.views.items())],
        "film": one.film,
    }


def _rules(sides: dict[str, Trained]) -> Iterator[list[Cell]]:
    say = Speaker(DISCRETISER)
    for side, one in sides.items():
        for term, action in one.tree.rules(DISCRETISER):
            yield [side, one.mix, say.rule(term, action)]


def _q_values(sides: dict[str, Trained]) -> Iterator[list[Cell]]:
    for side, one in sides.items():
        for view, worth in enumerate(one.learner.worth):
            chosen = ACTIONS[one.policy[view]]
            yield [side, one.mix, *SITUATIONS[view], one.views[view], chosen, *worth]
