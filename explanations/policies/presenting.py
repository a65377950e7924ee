"""Findings in the shapes that the pages draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from driving.engine import street
from driving.engine.levels import Levels
from elections.formatting import number
from explanations.engine.policies.car_survey import Findings
from explanations.engine.policies.conditions import Term
from explanations.engine.policies.discretisers import Action, Discretiser, Situation
from explanations.engine.policies.graph import Choices
from explanations.engine.policies.questions import actions_where
from explanations.engine.policies.trees import Disagreement, Leaf, Split, Tree, branches
from explanations.engine.policies.wording import Speaker
from explanations.voice import SiteVoice
from foundation.charts.bars import Bar, BarChart

MOST_DIFFERENCES = 6


def speaker(discretiser: Discretiser) -> Speaker:
    return Speaker(discretiser, SiteVoice())


def car_name(levels: Levels) -> str:
    signed = {
        term: f"{level:+}".replace("-", "−") if level else "0"
        for term, level in levels._asdict().items()
    }
    return (
        gettext("Speed %(speed)s, getting on %(position)s, smooth steering %(steering)s") % signed
    )


def actions_chart(say: Speaker, done: Counter[Action], title: str) -> SafeString | None:
    bars = [
        Bar(
            capfirst(say.action(action)) or "",
            count,
            say.share(count, done.total()),
            marked=True,
            cells=[number(count)],
        )
        for action, count in done.most_common()
    ]
    headings = [gettext("Choice"), gettext("Share"), gettext("Moments")]
    return BarChart(title, bars, headings).render() if bars else None


def likeliest_crossing(found: Findings) -> list[dict[str, str]]:
    """Each change on the most probable path from the usual start, until both are across.

    A walker who never sets off is rare, but makes the shortest path, and the same for every car.
    """
    graph, say = found.graph, speaker(found.discretiser)

    def is_end(situation: Situation) -> bool:
        facts = found.discretiser.named(situation)
        are_across = facts["zebra"] == "reached" and facts.get("walker", "across") == "across"
        return are_across and situation in graph.ends

    path = graph.most_probable_path(graph.starts.most_common(1)[0][0], is_end)
    steps: list[dict[str, str]] = []
    known: Mapping[str, str] = {}
    for before, action, _after in path or []:
        if not steps or steps[-1]["action"] != say.action(action):
            facts = found.discretiser.named(before)
            news: Term = {name: (v,) for name, v in facts.items() if known.get(name) != v}
            steps.append({"news": say.condition(news), "action": say.action(action)})
            known = facts
    return steps


def drawn_tree(found: Findings) -> dict[str, Any]:
    tones = {
        action: ("", "go", "stop")[pedal] for action, (pedal, _wheel) in enumerate(street.ACTIONS)
    }
    return drawn_branches(found.discretiser, found.tree, found.graph.choices, tones)


def drawn_branches(
    discretiser: Discretiser, tree: Tree, choices: Choices, tones: Mapping[Any, str]
) -> dict[str, Any]:
    """Nested branches: each has a clause, and either an action or further branches.

    An action's tone is “go”, “stop” or none.
    """
    say, moments = speaker(discretiser), sum(done.total() for done in choices.values())

    def branch(node: Leaf | Split, term: Term, clause: str) -> dict[str, Any]:
        if isinstance(node, Split):
            below = [
                branch(child, more, say.condition({node.predicate: more[node.predicate]}))
                for child, more in branches(discretiser, node, term)
            ]
            return {"clause": clause, "branches": below}
        done = actions_where(choices, discretiser, term)
        return {
            "clause": clause,
            "action": say.action(node.action),
            "tone": tones.get(node.action),
            "share": say.share(done.total(), moments),
            "right": done and say.share(done[node.action], done.total()),
        }

    return branch(tree.root, {}, "")


def difference_rows(say: Speaker, found: Sequence[Disagreement]) -> list[tuple[str, ...]]:
    return [
        (
            say.condition(one.term),
            say.action(one.first),
            say.action(one.second),
            say.share(one.share),
        )
        for one in found[:MOST_DIFFERENCES]
    ]


def score_row(found: Findings, kind: str) -> dict[str, str]:
    score, say = found.scores[kind], speaker(found.discretiser)
    row = {key: number(score[key]) for key in ("episodes", "arrivals", "collisions")}
    row["reward"] = number(score["reward"], 1)
    if kind != "original":
        row |= {key: number(score[key], 1) for key in ("difference", "margin")}
        row |= {key: say.share(score[key]) for key in ("agreement", "unseen")}
    return row
