"""`cmas negotiate solve`. Heavy imports wait until it runs."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from foundation.terminal import AsJson, plain_console, printable, refusing_bad_input
from negotiation.cli.scenarios import read_scenario
from negotiation.engine import solving
from negotiation.engine.pareto import Frontier, Point
from negotiation.engine.scenario import Domain

TITLES = {
    "nash": "Nash",
    "kalai_smorodinsky": "Kalai–Smorodinsky",
    "greatest_sum": "Greatest sum",
}
NO_DEAL = "No deal is acceptable: no outcome gives both parties more than their reservation values."


def solve(
    domain_file: Annotated[Path, typer.Argument(metavar="DOMAIN.xml", help="The issues.")],
    a_file: Annotated[Path, typer.Argument(metavar="A.xml", help="One party's profile.")],
    b_file: Annotated[Path, typer.Argument(metavar="B.xml", help="The other party's profile.")],
    frontier: Annotated[
        bool, typer.Option("--frontier", help="Also list the Pareto frontier.")
    ] = False,
    seed: Annotated[int, typer.Option(help="For the lot between equally good deals.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Find the Nash solution of a scenario, and the deals that two other rules choose."""
    domain, a, b = read_scenario(domain_file, a_file, b_file)
    with refusing_bad_input(domain_file):
        optimal = Frontier(a, b)
    report: dict[str, Any] = {
        "outcomes": domain.size,
        "reservation": [float(a.reservation), float(b.reservation)],
        "frontier_size": len(optimal),
    }
    for rule in solving.RULES:
        found = solving.choose(optimal, rule, seed)
        report[rule] = found.point and {**_described(domain, found.point), "tied": found.tied}
    if frontier:
        report["frontier"] = [_described(domain, point) for point in optimal]
    if not as_json:
        _print(domain, report)
        return
    print(json.dumps(report))
    if report["nash"] is None:
        print(f"cmas: {NO_DEAL}", file=sys.stderr)


def _described(domain: Domain, point: Point) -> dict[str, Any]:
    return {"utilities": [*map(float, point.utilities)], "outcome": domain.named(point.outcome)}


def _print(domain: Domain, report: dict[str, Any]) -> None:
    from rich import box
    from rich.table import Column, Table

    console = plain_console()

    def show(headings: list[str], rows: list[list[str]]) -> None:
        table = Table(*(Column(name, overflow="fold") for name in headings), box=box.SIMPLE_HEAD)
        for row in rows:
            table.add_row(*map(printable, row))
        console.print(table)

    console.print("Outcomes: {outcomes:,}. On the frontier: {frontier_size:,}.".format(**report))
    console.print("Reservation values: {:g} for A, {:g} for B.".format(*report["reservation"]))
    if report["nash"] is None:
        console.print(NO_DEAL)
    else:
        deals = [report[rule] for rule in TITLES]
        rows = [[i.name, *(deal["outcome"][i.name] for deal in deals)] for i in domain.issues]
        for side, party in enumerate("AB"):
            rows.append([f"Utility to {party}", *(f"{d['utilities'][side]:.4f}" for d in deals)])
        show(["", *TITLES.values()], rows)
        for title, deal in zip(TITLES.values(), deals, strict=True):
            if deal["tied"]:
                console.print(f"{title}: {deal['tied'] + 1:,} outcomes tie; one is shown.")
    if "frontier" in report:
        rows = [
            [*(f"{u:.4f}" for u in point["utilities"]), "; ".join(point["outcome"].values())]
            for point in report["frontier"]
        ]
        show(["A", "B", "Outcome"], rows)
