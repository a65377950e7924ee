"""Findings in the shapes that the pages draw."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from driving.engine import street
from driving.engine.levels import Levels
from elections.formatting import number
from explanations.engine.policies.car_survey import Findings
from explanations.engine.policies.conditions import Term
from explanations.engine.policies.discretisers import Action, Discretiser
from explanations.engine.policies.questions import actions_where
from explanations.engine.policies.trees import Leaf, Split, branches
from explanations.engine.policies.wording import Speaker
from explanations.voice import SiteVoice
from foundation.charts.bars import Bar, BarChart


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
    """Each change on the most probable path from the usual start to any place past the crossing."""
    graph, say = found.graph, speaker(found.discretiser)
    start, zebra = graph.starts.most_common(1)[0][0], found.discretiser.names.index("zebra")
    path = graph.most_probable_path(
        start, lambda one: one in graph.ends and one[zebra] == "reached"
    )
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
    """Nested branches: each has a clause, and either an action or further branches."""
    say = speaker(found.discretiser)

    def branch(node: Leaf | Split, term: Term, clause: str) -> dict[str, Any]:
        if isinstance(node, Split):
            below = [
                branch(child, more, say.condition({node.predicate: more[node.predicate]}))
                for child, more in branches(found.discretiser, node, term)
            ]
            return {"clause": clause, "branches": below}
        done = actions_where(found.graph, found.discretiser, term)
        assert isinstance(node.action, int)
        return {
            "clause": clause,
            "action": say.action(node.action),
            "pedal": ("hold", "faster", "slower")[street.ACTIONS[node.action][0]],
            "share": say.share(done.total(), found.graph.steps),
            "right": say.share(done[node.action], done.total()),
        }

    return branch(found.tree.root, {}, "")


def score_row(found: Findings, kind: str) -> dict[str, str]:
    score, say = found.scores[kind], speaker(found.discretiser)
    row = {key: number(score[key]) for key in ("episodes", "arrivals", "collisions")}
    row["reward"] = number(score["reward"], 1)
    if kind != "original":
        row |= {key: number(score[key], 1) for key in ("difference", "margin")}
        row |= {key: say.share(score[key]) for key in ("agreement", "unseen")}
    return row
