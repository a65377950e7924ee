"""What do you do when…? When do you do this? Why not that, here? Answered as data."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from explanations.engine.policies.conditions import Term, separate
from explanations.engine.policies.discretisers import Action, Discretiser, Situation
from explanations.engine.policies.graph import Choices, PolicyGraph
from explanations.engine.policies.neighbours import Neighbours
from explanations.engine.policies.trees import best_actions

MOST_CASES = 100


def actions_where(choices: Choices, discretiser: Discretiser, term: Term) -> Counter[Action]:
    situations = list(choices)
    for name, values in term.items():
        place = discretiser.names.index(name)
        situations = [situation for situation in situations if situation[place] in values]
    total: Counter[Action] = Counter()
    for situation in situations:
        total.update(choices[situation])
    return total


@dataclass(frozen=True)
class What:
    term: Term
    done: Counter[Action]
    """Empty if this was never seen."""


def what(graph: PolicyGraph, discretiser: Discretiser, facts: Mapping[str, str]) -> What:
    """`facts` gives the values of some predicates, or of all, or of none."""
    discretiser.check(facts)
    term: Term = {name: (value,) for name, value in facts.items()}
    return What(term, actions_where(graph.choices, discretiser, term))


@dataclass(frozen=True)
class Case:
    term: Term
    steps: int
    """At which the term held."""
    taken: int
    """Of those, the steps at which the action was taken."""


@dataclass(frozen=True)
class When:
    action: Action
    taken: int
    steps: int
    cases: list[Case]
    """Together, exactly the well-tried situations in which this is the usual action."""
    predicates: tuple[str, ...]
    smallest: bool
    complete: bool
    """If false, `MOST_CASES` were not enough, and the rarest situations are left out."""


def when(graph: PolicyGraph, discretiser: Discretiser, action: Action) -> When:
    best = best_actions(graph.choices)
    inside = {one: graph.choices[one][action] for one in best if best[one][0] == action}
    condition = separate(
        discretiser, inside, (one for one in best if one not in inside), MOST_CASES
    )
    found = [(term, actions_where(graph.choices, discretiser, term)) for term in condition.terms]
    cases = [Case(term, done.total(), done[action]) for term, done in found]
    cases.sort(key=lambda case: -case.taken)
    taken = sum(done[action] for done in graph.choices.values())
    return When(
        action,
        taken,
        graph.steps,
        cases,
        condition.predicates,
        condition.smallest,
        condition.complete,
    )


class Verdict(StrEnum):
    BECAUSE = "because"
    USUAL_HERE = "usual_here"
    """The action asked about is the usual one here."""
    NEVER_USUAL = "never_usual"
    """It is the usual one in no well-tried situation."""


@dataclass(frozen=True)
class WhyNot:
    action: Action
    verdict: Verdict
    situation: Situation
    """The one asked about or, if that was never seen, the nearest that was."""
    seen: bool
    done: Counter[Action]
    because: Term
    """The fewest facts of this situation that no situation has in which the action is usual."""
    smallest: bool
    would_if: Term
    """What is different in the nearest situation in which it is usual."""


def why_not(
    graph: PolicyGraph, discretiser: Discretiser, situation: Situation, action: Action
) -> WhyNot:
    discretiser.check(discretiser.named(situation))
    here = Neighbours(discretiser, graph.visits).nearest(situation)
    best = best_actions(graph.choices)
    elsewhere = {one: visits for one, (usual, visits) in best.items() if usual == action}
    asked = here, here == situation, graph.choices[here]
    if graph.usual_action(here) == action:
        return WhyNot(action, Verdict.USUAL_HERE, *asked, {}, True, {})
    if not elsewhere:
        return WhyNot(action, Verdict.NEVER_USUAL, *asked, {}, True, {})
    facts = discretiser.named(here)
    condition = separate(discretiser, [here], elsewhere)
    because: Term = {name: (facts[name],) for name in condition.predicates}
    nearest = Neighbours(discretiser, elsewhere).nearest(here)
    changes = discretiser.named(nearest).items()
    would_if: Term = {name: (value,) for name, value in changes if value != facts[name]}
    return WhyNot(action, Verdict.BECAUSE, *asked, because, condition.smallest, would_if)
