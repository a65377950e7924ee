"""The reports of `cmas policy`, for a person."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rich import box
from rich.table import Column, Table

from foundation.terminal import plain_console, printable

FIGURES = {
    "agreement": ("Same choice", "{:.1%}"),
    "reward": ("Reward", "{:.1f}"),
    "difference": ("Change", "{:+.1f}"),
    "margin": ("±", "{:.1f}"),
    "unseen": ("Unseen", "{:.1%}"),
    "arrivals": ("Arrived", "{}"),
    "collisions": ("Hit", "{}"),
}


def notes(file: Path, messages: Iterable[object]) -> None:
    for note in messages:
        print(printable(f"cmas: {file}: {note}"), file=sys.stderr)


def show(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(report))
        return
    console = plain_console()
    answers = [report[question] for question in ("what", "when", "why_not") if question in report]
    for answer in answers:
        console.print(printable(answer["text"]), style="bold")
        for note in answer["notes"]:
            console.print(printable(f"- {note}"))
        console.print()
    console.print(
        "Episodes: {episodes:,}. Steps: {steps:,}. Situations: {situations:,}.".format(**report)
    )
    if answers:
        return
    for name, values in report["predicates"].items():
        console.print(printable(f"- {name}: {', '.join(values)}"))
    console.print("\nAs a decision tree", style="bold")
    for rule in report["rules"]:
        console.print(printable(f"- {rule['text']}"))
    if not report["rules"]:
        console.print("No situation was seen often enough to draw a rule from it.")
    if agents := report["agents"]:
        shown = {key: how for key, how in FIGURES.items() if key in agents["greedy"]}
        columns = (Column(heading, justify="right") for heading, _form in shown.values())
        table = Table("Agent", *columns, box=box.SIMPLE_HEAD)
        for name, score in agents.items():
            cells = (
                form.format(score[key]) if key in score else "" for key, (_, form) in shown.items()
            )
            table.add_row(name, *cells)
        console.print(table)
    console.print("Ask with --where NAME=VALUE, --when ACTION or --why-not ACTION.")
