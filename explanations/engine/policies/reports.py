"""An explanation as plain data, for the command line or a notebook."""

import statistics
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import networkx as nx

from explanations.engine.policies import questions
from explanations.engine.policies.agents import GreedyAgent, SamplingAgent, TreeAgent, agreement
from explanations.engine.policies.discretisers import Action, Discretiser, not_one_of
from explanations.engine.policies.files import Recording
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.policies.trees import Tree, best_actions, fit_tree
from explanations.engine.policies.wording import Speaker
from foundation.messages import InputError, _

HELD_OUT = 5
"""One episode in this many is kept back to test on."""


def overview(graph: PolicyGraph, discretiser: Discretiser, tree: Tree | None) -> dict[str, Any]:
    say = Speaker(discretiser)
    return {
        "episodes": graph.episodes,
        "steps": graph.steps,
        "situations": len(graph.choices),
        "predicates": {one.name: list(one.values) for one in discretiser.predicates},
        "rules": [
            {"where": term, "action": action, "text": say.rule(term, action)}
            for term, action in (tree.rules(discretiser) if tree else [])
        ],
    }


def of_recording(recording: Recording, leaves: int) -> tuple[PolicyGraph, dict[str, Any]]:
    """A file has no world to act in, so its agents are only compared with episodes held back."""
    discretiser, episodes = recording.discretiser, recording.trajectories

    def tree_of(graph: PolicyGraph) -> Tree | None:
        examples = best_actions(graph.choices)
        return fit_tree(discretiser, examples, leaves) if examples else None

    whole = PolicyGraph(episodes)
    report: dict[str, Any] = overview(whole, discretiser, tree_of(whole)) | {"agents": {}}
    if recording.has_rewards:
        report["mean_reward"] = statistics.fmean(episode.reward for episode in episodes)
    if held := episodes[HELD_OUT - 1 :: HELD_OUT]:
        rest = PolicyGraph(one for place, one in enumerate(episodes, 1) if place % HELD_OUT)
        agents = {
            "greedy": GreedyAgent(rest, discretiser),
            "sampling": SamplingAgent(rest, discretiser),
        }
        if tree := tree_of(rest):
            agents["tree"] = TreeAgent(rest, discretiser, tree)
        unseen = statistics.fmean(
            situation not in rest.choices
            for episode in held
            for situation in episode.situations[: len(episode.actions)]
        )
        report["agents"] = {
            name: {"agreement": agreement(agent, held), "unseen": unseen}
            for name, agent in agents.items()
        }
    return whole, report


def answers(
    graph: PolicyGraph,
    discretiser: Discretiser,
    where: Sequence[str],
    when: str | None,
    why_not: str | None,
) -> dict[str, Any]:
    """`where` holds NAME=VALUE, and an action is given by its id or in its words."""
    say, facts, found = Speaker(discretiser), _facts(discretiser, where), {}
    if why_not is not None:
        if missing := [name for name in discretiser.names if name not in facts]:
            template = _("Asking why not takes a value for every predicate. Add: %(names)s.")
            raise InputError(template, names=", ".join(missing))
        situation = tuple(facts[name] for name in discretiser.names)
        why = questions.why_not(graph, discretiser, situation, _action(graph, discretiser, why_not))
        keys = ("verdict", "seen", "because", "smallest", "would_if")
        found["why_not"] = asdict(say.why_not(why)) | {key: getattr(why, key) for key in keys}
    elif facts:
        what = questions.what(graph, discretiser, facts)
        found["what"] = asdict(say.what(what)) | {"actions": dict(what.done.most_common())}
    if when is not None:
        cases = questions.when(graph, discretiser, _action(graph, discretiser, when))
        found["when"] = asdict(say.when(cases)) | asdict(cases)
        found["when"]["notes"] = [
            *found["when"]["notes"],
            *(say.further_case(cases, case) for case in cases.cases[1:]),
        ]
    return found


def write_graphml(graph: PolicyGraph, discretiser: Discretiser, path: Path) -> None:
    plain = nx.MultiDiGraph()
    number = {situation: place for place, situation in enumerate(graph.network)}
    plain.add_nodes_from((place, discretiser.named(one)) for one, place in number.items())
    edges = graph.network.edges(keys=True, data="count")
    for key, (before, after, action, count) in enumerate(edges):
        chance = graph.probability(before, action, after)
        plain.add_edge(
            number[before], number[after], key, action=str(action), count=count, probability=chance
        )
    try:
        nx.write_graphml_xml(plain, path)
    except OSError as error:
        raise InputError(_("The file cannot be written: %(why)s."), why=error.strerror) from None


def _facts(discretiser: Discretiser, where: Sequence[str]) -> dict[str, str]:
    facts: dict[str, str] = {}
    for fact in where:
        name, equals, value = map(str.strip, fact.partition("="))
        if not equals or facts.setdefault(name, value) != value:
            template = _("“%(fact)s”: give each predicate one value, as NAME=VALUE.")
            raise InputError(template, fact=fact[:80])
    discretiser.check(facts)
    return facts


def _action(graph: PolicyGraph, discretiser: Discretiser, given: str) -> Action:
    seen = (action for done in graph.choices.values() for action in done)
    words = {action: str(action) for action in seen} | dict(discretiser.actions)
    for spelling in (str, words.__getitem__):
        for action in words:
            if spelling(action).casefold() == given.strip().casefold():
                return action
    raise not_one_of(given, sorted(words.values()))
