"""`cmas driving evaluate`. Heavy imports wait until it runs."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from driving.engine.levels import ALL_LEVELS, Levels
from foundation.messages import InputError
from foundation.terminal import AsJson, plain_console, refusing_bad_input, tracked

if TYPE_CHECKING:
    from driving.engine.policies import PolicySet

MOST_EPISODES = 100_000
COLUMNS = {
    "arrivals": ("Arrived", ","),
    "collisions": ("Collided", ","),
    "mean_seconds": ("Seconds", ".1f"),
    "mean_speed": ("Speed, m/s", ".2f"),
    "mean_distance": ("To goal, m", ".1f"),
    "mean_steering": ("Steering, rad", ".5f"),
}


def evaluate(
    levels: Annotated[
        str | None,
        typer.Option(
            metavar="SPEED,POSITION,STEERING",
            help="Each from -2 to 2. Without it, all 125, and what each level changes.",
        ),
    ] = None,
    episodes: Annotated[
        int, typer.Option(min=1, max=MOST_EPISODES, help="Crossings for each policy.")
    ] = 1000,
    seed: Annotated[
        int, typer.Option(min=0, max=10_000_000, help="The same seed gives the same walkers.")
    ] = 0,
    file: Annotated[
        Path | None,
        typer.Option("--policies", metavar="FILE", help="A set that `cmas driving train` wrote."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Drive past simulated walkers that training never met."""

    from driving.engine import evaluating, streets

    with refusing_bad_input():
        chosen = ALL_LEVELS if levels is None else (_levels(levels),)
    with refusing_bad_input(file):
        policies = _policies(file)
    crossings = streets.set_up(range(seed * MOST_EPISODES, seed * MOST_EPISODES + episodes))
    results = {
        each: evaluating.evaluate(policies[each], *crossings)
        for each in tracked("Driving", chosen, len(chosen))
    }
    rows = [{"levels": each, **result._asdict()} for each, result in results.items()]
    report: dict[str, Any] = {"fingerprint": policies.fingerprint, "seed": seed}
    if levels is None:
        report["effects"] = {
            term: evaluating.effect(term, results)._asdict() for term in Levels._fields
        }
        report["policies"] = rows
    else:
        report |= rows[0]
    if as_json:
        print(json.dumps(report))
    else:
        _print(rows, report.get("effects", {}))


def _levels(text: str) -> Levels:
    parts = [part.strip() for part in text.replace("−", "-").split(",")]
    if len(parts) != 3 or not all(re.fullmatch("[-+]?[0-2]", part) for part in parts):
        raise InputError(
            "--levels takes three whole numbers from -2 to 2, like 2,0,-1, not “%(text)s”.",
            text=text[:40],
        )
    return Levels(*map(int, parts))


def _policies(file: Path | None) -> "PolicySet":
    from driving.engine.policies import POLICIES, PolicySet
    from foundation.tables.text import read_file

    return POLICIES if file is None else PolicySet.from_json(read_file(file))


def _print(rows: list[dict[str, Any]], effects: dict[str, dict[str, Any]]) -> None:
    from rich import box
    from rich.table import Column, Table

    from driving.engine.evaluating import LEAST_CHANGE

    console = plain_console()
    headings = (Column(heading, justify="right") for heading, _ in COLUMNS.values())
    table = Table(
        Column("Levels", no_wrap=True), *headings, box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0)
    )
    for row in rows:
        cells = (format(row[key], style) for key, (_, style) in COLUMNS.items())
        table.add_row(",".join(map(str, row["levels"])), *cells)
    console.print(table)
    episodes = rows[0]["episodes"]
    console.print(f"Crossings for each policy: {episodes:,}. Means are over every tick of 0.1 s.")
    if not effects:
        return
    fewest, most = min(r["arrivals"] for r in rows), max(r["collisions"] for r in rows)
    console.print(f"At worst, {fewest / episodes:.1%} arrived and {most / episodes:.1%} collided.")
    table = Table(
        "Term",
        "At -2",
        "At 2",
        "Right way by",
        "At others' levels",
        f"By {LEAST_CHANGE:.0%} or more",
        box=box.SIMPLE_HEAD,
    )
    for term, effect in effects.items():
        style, changes = COLUMNS[effect["measure"]][1], effect["changes"]
        table.add_row(
            term,
            format(effect["at_lowest"], style),
            format(effect["at_highest"], style),
            f"{effect['change']:.0%}",
            f"{min(changes):.0%} to {max(changes):.0%}",
            f"{sum(change >= LEAST_CHANGE for change in changes)} of {len(changes)}",
        )
    console.print(table)
