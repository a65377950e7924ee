"""`cmas deliberate schedule`. Heavy imports wait until it runs."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deliberation.engine import groupings
from foundation.messages import InputError, _
from foundation.terminal import AsJson, plain_console, printable, refusing_bad_input, working

if TYPE_CHECKING:
    from deliberation.engine.people import People


def schedule(
    file: Annotated[
        Path, typer.Argument(metavar="PEOPLE", help="A CSV or XLSX table with an id column.")
    ],
    groups: Annotated[int | None, typer.Option(help="Groups in each round.")] = None,
    rounds: Annotated[int, typer.Option(help="Rounds to plan.")] = 1,
    strategy: Annotated[str, typer.Option(help=", ".join(groupings.GROUPINGS))] = "golfer",
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column to mix or match by. Can be repeated."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same groups.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Seat people in small groups, round by round."""

    from deliberation.engine.people import read_people, trait_value
    from foundation.tables.text import read_file

    strategy = strategy.lower()
    with refusing_bad_input():
        _check_flags(strategy, groups, by or [])
    with refusing_bad_input(file), working("Seating"):
        people = read_people(read_file(file), file.name, by or [])
        traits = [list(map(trait_value, column)) for column in people.traits]
        count = 1 if groups is None else groups
        seated = groupings.schedule(len(people.ids), count, rounds, strategy, seed, traits)
    for note in (*people.notes, *_remarks(strategy, seated, traits)):
        print(printable(f"cmas: {note}"), file=sys.stderr)
    if as_json:
        named = [[[people.ids[at] for at in group] for group in tables] for tables in seated]
        print(json.dumps({"rounds": named, "repeats": groupings.repeats(seated)}))
    else:
        _print(people, seated)


def _check_flags(strategy: str, groups: int | None, by: list[str]) -> None:
    if groupings.named(strategy).needs_traits and not by:
        raise InputError(_("%(name)s groups need a column: add --by COLUMN."), name=strategy)
    if groups is None and strategy != "large":
        raise InputError(_("Say how many groups to make, with --groups."))


def _remarks(strategy: str, seated: groupings.Schedule, traits: list[list[str]]) -> list[str]:
    if traits and not groupings.GROUPINGS[strategy].uses_traits:
        return [f"{strategy} takes no account of --by."]
    if strategy == "homogeneous":
        kinds = list(zip(*traits, strict=True))
        if mixed := sum(len({kinds[at] for at in group}) > 1 for group in seated[0]):
            return [f"To keep sizes equal, {mixed} of {len(seated[0])} groups had to be mixed."]
    return []


def _print(people: "People", seated: groupings.Schedule) -> None:
    from rich import box
    from rich.table import Column, Table

    console = plain_console()
    for number, groups in enumerate(seated, 1):
        columns = Column("Group", justify="right"), Column("People", overflow="fold")
        table = Table(*columns, title=f"Round {number}", title_justify="left", box=box.SIMPLE_HEAD)
        for place, group in enumerate(groups, 1):
            table.add_row(str(place), printable(", ".join(people.ids[at] for at in group)))
        console.print(table)
    sizes = Counter(map(len, seated[0]))
    made_of = " and ".join(f"{count:,} of {size:,}" for size, count in sorted(sizes.items()))
    console.print(f"{len(people.ids):,} people, in groups: {made_of}.")
    console.print(f"Repeated meetings: {groupings.repeats(seated):,}.")
