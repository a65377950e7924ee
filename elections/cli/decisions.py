"""Recurring decisions, laid out for a program or for a person at a terminal."""

from collections.abc import Sequence

from elections.cli.printing import text_table
from elections.engine import sequential
from elections.engine.sequential import Decisions
from elections.engine.sequential.wording import SEARCHED
from foundation.terminal import plain_console, printable

type Reasons = dict[str, dict[str, str]]

MOST_VOTERS_SHOWN = 200


def reasons(names: Sequence[str], ours: Decisions, explain: bool, loser: str | None) -> Reasons:
    steps = dict(zip(names, ours.steps, strict=True))
    found = {}
    if explain:
        found["explanations"] = {name: sequential.explain(step) for name, step in steps.items()}
    if loser is not None:
        found["why_not"] = {
            name: sequential.why_not(step, loser)
            for name, step in steps.items()
            if loser in step.standings
        }
    return {
        kind: {name: " ".join(map(str, sentences)) for name, sentences in rounds.items()}
        for kind, rounds in found.items()
    }


def shares(ours: Decisions, majority: Decisions) -> dict[str, object]:
    return {
        "rule": ours.rule,
        "exact": ours.exact,
        "satisfaction": ours.satisfaction,
        "majority_satisfaction": majority.satisfaction,
        "attendance": ours.attendance,
    }


def to_json(names: Sequence[str], ours: Decisions, majority: Decisions) -> dict[str, object]:
    return {
        "rounds": names,
        "decisions": ours.winners,
        "tied": [step.tied for step in ours.steps],
        "basis": [step.basis for step in ours.steps],
        **shares(ours, majority),
    }


def print_rounds(names: Sequence[str], ours: Decisions, majority: Decisions, why: Reasons) -> None:
    console = plain_console()
    rows = (
        (name, step.winner or "(none)", ", ".join(step.tied), plain or "(none)")
        for name, step, plain in zip(names, ours.steps, majority.winners, strict=True)
    )
    console.print(text_table(["Round", f"By {ours.rule}", "Tied with", "By majority"], rows, 4))
    if completed := sum(step.basis == "completion" for step in ours.steps):
        console.print(f"Rounds that nobody could afford, decided by Phragmén’s rule: {completed}.")
    for rounds in why.values():
        for name, text in rounds.items():
            console.print(printable(f"{name}: {text}"), end="\n\n")


def print_shares(who: str, ours: Decisions, majority: Decisions) -> None:
    console = plain_console()
    voters = sorted(ours.satisfaction, key=ours.satisfaction.__getitem__)
    figures = (ours.attendance, ours.satisfaction, majority.satisfaction)
    rows = ([v, *(f"{each[v]:,}" for each in figures)] for v in voters[:MOST_VOTERS_SHOWN])
    console.print(text_table([who, "Rounds", "Won", "Won by majority"], rows, 1))
    if len(voters) > MOST_VOTERS_SHOWN:
        console.print(f"These are the {MOST_VOTERS_SHOWN} who won least; --json lists everyone.")
    if not ours.exact:
        console.print(f"Local search: {SEARCHED}")
