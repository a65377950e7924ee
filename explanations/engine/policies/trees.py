"""A policy as a small decision tree over a discretiser's predicates."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from explanations.engine.policies.conditions import Term, holds
from explanations.engine.policies.discretisers import Action, Discretiser, Situation
from explanations.engine.policies.graph import Choices, usual
from explanations.engine.policies.trajectories import plain_action
from foundation.messages import InputError, _

WELL_TRIED = 5
"""The fewest times that a situation must be seen for a rule to be drawn from it."""
LEAVES = 12

type Examples = Mapping[Situation, tuple[Action, int]]
"""The best action in each situation, and that situation's weight."""


@dataclass(frozen=True)
class Leaf:
    action: Action


@dataclass(frozen=True)
class Split:
    predicate: str
    values: tuple[str, ...]
    yes: "Leaf | Split"
    no: "Leaf | Split"


@dataclass(frozen=True)
class Tree:
    root: Leaf | Split

    def leaf(self, named: Mapping[str, str]) -> Leaf:
        node = self.root
        while isinstance(node, Split):
            node = node.yes if named[node.predicate] in node.values else node.no
        return node

    def rules(self, discretiser: Discretiser) -> list[tuple[Term, Action]]:
        """What must hold to reach each leaf, and its action."""

        def below(node: Leaf | Split, term: Term) -> Iterator[tuple[Term, Action]]:
            if isinstance(node, Leaf):
                yield term, node.action
                return
            for child, narrowed in branches(discretiser, node, term):
                yield from below(child, narrowed)

        return list(below(self.root, {}))

    def as_data(self) -> dict[str, Any]:
        root = self.root
        if isinstance(root, Leaf):
            return {"action": root.action}
        sides = {"yes": Tree(root.yes).as_data(), "no": Tree(root.no).as_data()}
        return {"predicate": root.predicate, "values": list(root.values), **sides}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tree":
        if "action" in data:
            return cls(Leaf(plain_action(data["action"])))
        yes, no = cls.from_data(data["yes"]).root, cls.from_data(data["no"]).root
        return cls(Split(data["predicate"], tuple(data["values"]), yes, no))


def branches(
    discretiser: Discretiser, split: Split, term: Term
) -> Iterator[tuple[Leaf | Split, Term]]:
    """Each side of a split that is reached where `term` holds, and all that holds on it."""
    name = split.predicate
    possible = term.get(name) or tuple(discretiser.predicate(name).values)
    for child, answer in ((split.yes, True), (split.no, False)):
        yield child, term | {name: tuple(v for v in possible if (v in split.values) == answer)}


def best_actions(choices: Choices, well_tried: int = WELL_TRIED) -> Examples:
    """What the policy does most in each well-tried situation, weighted by its visits."""
    return {
        situation: (usual(done), done.total())
        for situation, done in choices.items()
        if done.total() >= well_tried
    }


def fit_tree(discretiser: Discretiser, examples: Examples, leaves: int = LEAVES) -> Tree:
    """Split by entropy, the most telling split first, up to `leaves` leaves."""
    from sklearn.tree import DecisionTreeClassifier

    if not examples:
        raise InputError(
            _("No situation was seen often enough. Record more episodes, or use fewer predicates.")
        )
    tests = list(_tests(discretiser))
    actions = list(dict.fromkeys(action for action, _weight in examples.values()))
    if len(actions) == 1:
        return Tree(Leaf(actions[0]))
    labels = {action: label for label, action in enumerate(actions)}
    model = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=leaves, random_state=0)
    fitted = model.fit(
        [[situation[place] in values for place, values in tests] for situation in examples],
        [labels[action] for action, _weight in examples.values()],
        sample_weight=[weight for _action, weight in examples.values()],
    ).tree_

    def node(index: int) -> Leaf | Split:
        if fitted.children_left[index] == fitted.children_right[index]:
            return Leaf(actions[fitted.value[index].argmax()])
        place, values = tests[fitted.feature[index]]
        yes, no = node(fitted.children_right[index]), node(fitted.children_left[index])
        # A question whose answer changes nothing only makes the tree harder to read.
        return yes if yes == no else Split(discretiser.names[place], values, yes, no)

    return Tree(node(0))


def _tests(discretiser: Discretiser) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yes-or-no questions: below each cut of a scale, or equal to each value of anything else."""
    for place, predicate in enumerate(discretiser.predicates):
        values = tuple(predicate.values)
        if predicate.ordered:
            yield from ((place, values[:cut]) for cut in range(1, len(values)))
        else:
            yield from ((place, (value,)) for value in values[len(values) == 2 :])


@dataclass(frozen=True)
class Disagreement:
    term: Term
    first: Action
    second: Action
    share: float


def disagreements(
    discretiser: Discretiser, first: Tree, second: Tree, seen: Sequence[Choices]
) -> list[Disagreement]:
    """Where two trees differ, with its share of all steps seen, the most common first."""
    visits: Counter[Situation] = Counter()
    for choices in seen:
        visits.update({situation: done.total() for situation, done in choices.items()})
    weighted = [(discretiser.named(situation), count) for situation, count in visits.items()]
    found = []
    for one, action in first.rules(discretiser):
        there = [(named, count) for named, count in weighted if holds(one, named)]
        for other, instead in second.rules(discretiser):
            steps = sum(count for named, count in there if holds(other, named))
            if steps and action != instead:
                both = one | {
                    name: tuple(value for value in values if value in one.get(name, values))
                    for name, values in other.items()
                }
                found.append(Disagreement(both, action, instead, steps / visits.total()))
    return sorted(found, key=lambda difference: -difference.share)
