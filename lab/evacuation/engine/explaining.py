"""A crowd's policy as a decision tree."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from explanations.engine.policies.graph import Choices
from explanations.engine.policies.trees import Examples, Tree, best_actions, fit_tree
from lab.evacuation.engine.senses import DISCRETISER, SITUATIONS

FAITHFUL = 0.95
"""The share of choices that rules must match to count as enough."""


def choices_of(policy: Sequence[int], views: Mapping[int, int]) -> Choices:
    return {SITUATIONS[view]: Counter({policy[view]: views[view]}) for view in sorted(views)}


def examples_of(choices: Choices) -> Examples:
    """The well-tried situations or, after a drill too small to have any, all."""
    return best_actions(choices) or best_actions(choices, well_tried=1)


def policy_of(tree: Tree) -> list[int]:
    return [cast(int, tree.leaf(DISCRETISER.named(one)).action) for one in SITUATIONS]


def agreement(one: Sequence[int], other: Sequence[int], views: Counter[int]) -> float:
    return sum(count for view, count in views.items() if one[view] == other[view]) / views.total()


def rules_needed(examples: Examples) -> int:
    """The size of the first tree that is faithful. The trees that are shown have a set size."""
    enough = FAITHFUL * sum(weight for _action, weight in examples.values())
    by_action: Counter[object] = Counter()
    for action, weight in examples.values():
        by_action[action] += weight
    if max(by_action.values()) >= enough:
        return 1
    named = [(DISCRETISER.named(situation), *example) for situation, example in examples.items()]

    def is_faithful(leaves: int) -> bool:
        tree = fit_tree(DISCRETISER, examples, leaves)
        return sum(n for seen, action, n in named if tree.leaf(seen).action == action) >= enough

    # A larger tree only splits a smaller one further, so it never matches less.
    sizes = range(2, len(examples) + 1)
    leaves = sizes[bisect_left(sizes, True, key=is_faithful)]
    return len(fit_tree(DISCRETISER, examples, leaves).rules(DISCRETISER))
