"""`cmas negotiate tournament`. Heavy imports wait until it runs."""

import json
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from foundation.messages import InputError, _
from foundation.tables.text import read_file
from foundation.tables.writing import write_csv
from foundation.terminal import AsJson, plain_console, progress_bar, refusing_bad_input
from negotiation.engine import genius
from negotiation.engine.agents import AGENTS

if TYPE_CHECKING:
    from negotiation.engine.tournament import Contest, Entrants

USUAL_PEOPLE = 30


def tournament(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[DOMAIN.xml PROFILE.xml...]",
            help="A scenario with two or more profiles. Without it, made-up salary talks.",
        ),
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option("--agent", help=f"Repeat for each; all by default: {', '.join(AGENTS)}."),
    ] = None,
    deadline: Annotated[int, typer.Option(help="The most offers in one negotiation.")] = 20,
    people: Annotated[
        int | None, typer.Option(help="Made-up people.", show_default=str(USUAL_PEOPLE))
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For made-up people, and for ties.")] = 0,
    out: Annotated[Path | None, typer.Option(help="A new CSV file of every negotiation.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have every agent bargain with every agent, by alternating offers."""
    from negotiation.engine.tournament import Contest, Entrants

    with refusing_bad_input():
        if not files:
            entrants = Entrants.of_salary(USUAL_PEOPLE if people is None else people, seed)
        elif people is None:
            entrants = _read(*files)
        else:
            raise InputError(_("Give either files or --people, not both."))
        contest = Contest(entrants, agents or list(AGENTS), deadline, seed)
    with refusing_bad_input(out):
        _play(contest, out)
    if as_json:
        print(json.dumps(contest.report()))
    else:
        _print(contest.report())


def _read(domain_file: Path, *files: Path) -> "Entrants":
    from negotiation.engine.tournament import Entrants

    with refusing_bad_input(domain_file):
        domain = genius.read_domain(read_file(domain_file, genius.MAX_BYTES))
    profiles = []
    for file in files:
        with refusing_bad_input(file):
            profiles.append(genius.read_profile(read_file(file, genius.MAX_BYTES), domain))
    return Entrants.of_profiles(domain, [file.name for file in files], profiles)


def _play(contest: "Contest", out: Path | None) -> None:
    with progress_bar("Bargaining") as progress:
        if out is None:
            deque(contest.legs(progress), maxlen=0)
            return
        try:
            with out.open("xb") as file:
                try:
                    write_csv(file, contest.header, contest.rows(progress))
                except BaseException:
                    out.unlink()
                    raise
        except OSError as error:
            raise InputError(_("It cannot be written: %(why)s."), why=error.strerror) from error


def _print(report: dict[str, Any]) -> None:
    from rich import box
    from rich.table import Column, Table

    console = plain_console()
    console.print("{negotiations:,} negotiations of at most {deadline} offers.".format(**report))
    headings = "Deals", "Offers", "To A", "To B", "Integrativeness"
    figures = (Column(heading, justify="right") for heading in headings)
    table = Table("A", "B", *figures, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for row in report["pairings"]:
        table.add_row(
            *row["agents"],
            f"{row['agreed'] / row['negotiations']:.1%}",
            f"{row['offers']:.1f}",
            *(f"{utility:.3f}" for utility in row["utilities"]),
            f"{row['integrativeness']:.3f}" if row["agreed"] else "–",
        )
    console.print(table)
    ranked = sorted(report["agents"].items(), key=lambda item: -item[1])
    console.print("Mean utility: " + ", ".join(f"{name} {mean:.3f}" for name, mean in ranked))
