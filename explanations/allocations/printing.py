"""What `cmas allocate` prints. Whoever holds the file knows every number, so none is hidden."""

import json
from collections import defaultdict
from fractions import Fraction

from rich.console import Console
from rich.table import Table

from allocations.engine.model import Aim
from allocations.engine.problem import Problem
from allocations.engine.sheets import Json
from allocations.engine.solving import Plan, Revision
from explanations.engine.allocations.answering import Answer
from explanations.engine.allocations.wording import Explanation, Narrator
from explanations.engine.voice import Voice
from foundation.terminal import plain_console, printable

AIMS: dict[Aim, str] = {"quality": "Quality first", "changes": "Change first"}


def print_json(problem: Problem, plan: Plan, answer: Answer | None) -> None:
    data = {"kind": problem.kind, **_plan(problem, plan), "gap": float(plan.gap)}
    if answer:
        told = Narrator(problem, plan).explain(answer)
        data |= {
            "verdict": answer.verdict,
            "text": " ".join([told.headline, *told.rules, *told.sentences]),
            "clash": told.rules,
            "quality_first": _revision(problem, answer.quality_first),
            "change_first": _revision(problem, answer.change_first),
        }
    print(json.dumps(data))


def print_plan(problem: Problem, plan: Plan) -> None:
    console, number = plain_console(), Voice().number
    given = defaultdict(list)
    for decision in problem.in_order(plan.chosen):
        given[problem.owner(decision)].append(printable(problem.describe(decision)))
    table = _table("Who", "Plan", "Their part")
    for person, share in problem.shares(plan.chosen).items():
        table.add_row(printable(person), "\n".join(given[person]), number(share))
    console.print(table)
    proof = (
        "No plan is better."
        if plan.proved
        else f"Not proved best: no plan beats {number(plan.bound)}, a gap of {float(plan.gap):.1%}."
    )
    console.print(f"{problem.value_label}: {number(plan.value)}. {proof}")


def print_answer(problem: Problem, plan: Plan, answer: Answer, *, detailed: bool) -> None:
    console, narrator = plain_console(), Narrator(problem, plan)
    console.print("\n" + printable(problem.word(answer.question)), style="bold")
    for aim, title in AIMS.items():
        told = narrator.explain(answer, aim)
        if told.alternative:
            console.print(f"\n{title}", style="bold")
        for line in (told.headline, *(f"- {rule}" for rule in told.rules), *told.sentences):
            console.print(printable(line))
        if not told.alternative:
            return
        if detailed:
            _print_detail(console, told)


def _print_detail(console: Console, told: Explanation) -> None:
    for sign, decisions in (("-", told.ended), ("+", told.begun)):
        for decision in decisions:
            console.print(printable(f"{sign} {decision}"))
    table = _table("Who", "Would no longer have", "Would get", "Difference")
    for line in told.lines:
        lost, gained = ("\n".join(map(printable, terms)) for terms in (line.lost, line.gained))
        table.add_row(printable(line.who), lost, gained, line.change)
    table.add_section()
    table.add_row("Total", "", "", told.total)
    console.print(table)


def _plan(problem: Problem, plan: Plan) -> Json:
    return {
        "value": _number(plan.value),
        "bound": _number(plan.bound),
        "proved": plan.proved,
        "chosen": sorted(plan.chosen),
        "shares": {name: _number(share) for name, share in problem.shares(plan.chosen).items()},
    }


def _revision(problem: Problem, revision: Revision | None) -> Json | None:
    if revision is None:
        return None
    return _plan(problem, revision.plan) | {
        "changes": revision.changes,
        "proved": revision.second_proved,
    }


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _table(*headings: str) -> Table:
    table = Table()
    for heading in headings:
        table.add_column(
            heading, overflow="fold", justify="right" if heading == headings[-1] else "left"
        )
    return table
