"""`cmas policy`. Heavy imports wait until a command runs."""

from pathlib import Path
from typing import Annotated

import typer

from foundation.messages import InputError
from foundation.terminal import AsJson, progress_bar, refusing_bad_input

commands = typer.Typer(help="Ask a learned policy what it does, and why.", no_args_is_help=True)

Facts = Annotated[
    list[str] | None,
    typer.Option(
        "--where", metavar="NAME=VALUE", help="Ask what it does where this holds. May be repeated."
    ),
]
When = Annotated[str | None, typer.Option(metavar="ACTION", help="Ask when it does this.")]
WhyNot = Annotated[
    str | None,
    typer.Option(metavar="ACTION", help="Ask why not this, with --where for every predicate."),
]
GraphFile = Annotated[
    Path | None, typer.Option("--graph", metavar="FILE", help="Write the policy graph as GraphML.")
]


@commands.command()
def explain(
    file: Annotated[Path, typer.Argument(help="A table with episode, action and the state.")],
    discretiser: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Predicates and their wording, in TOML.")
    ] = None,
    facts: Facts = None,
    when: When = None,
    why_not: WhyNot = None,
    leaves: Annotated[int, typer.Option(min=2, max=100, help="Most leaves of the tree.")] = 12,
    graph: GraphFile = None,
    as_json: AsJson = False,
) -> None:
    """Explain a policy from a file of its trajectories."""
    from explanations.engine.policies import files, reports
    from explanations.policies import printing
    from foundation.tables.text import read_file

    with refusing_bad_input(discretiser):
        spec = None
        if discretiser:
            spec = files.read_discretiser(read_file(discretiser, files.MAX_DISCRETISER_BYTES))
    with refusing_bad_input(file):
        recording = files.read_trajectories(read_file(file), file.name, spec)
        built, report = reports.of_recording(recording, leaves)
    printing.notes(file, recording.notes)
    with refusing_bad_input():
        report |= reports.answers(built, recording.discretiser, facts or [], when, why_not)
    if graph:
        with refusing_bad_input(graph):
            reports.write_graphml(built, recording.discretiser, graph)
    printing.show(report, as_json)


@commands.command()
def car(
    levels: Annotated[
        str, typer.Option(metavar="SPEED,POSITION,STEERING", help="Each from -2 to 2.")
    ] = "0,0,0",
    discretiser: Annotated[str, typer.Option(help="car, motion, place or all.")] = "all",
    facts: Facts = None,
    when: When = None,
    why_not: WhyNot = None,
    episodes: Annotated[int, typer.Option(min=10, max=100_000, help="For the graph.")] = 1500,
    trials: Annotated[int, typer.Option(min=2, max=10_000, help="For each agent.")] = 100,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    graph: GraphFile = None,
    as_json: AsJson = False,
) -> None:
    """Explain one of the 125 self-driving cars, and let its graph and its tree drive."""
    from driving.engine.levels import ALL_LEVELS
    from explanations.engine.policies import reports
    from explanations.engine.policies.car import DISCRETISERS
    from explanations.engine.policies.car_survey import survey
    from explanations.engine.policies.discretisers import not_one_of
    from explanations.policies import printing

    with refusing_bad_input():
        spelt = {",".join(map(str, one)): one for one in ALL_LEVELS}
        if (chosen := spelt.get(levels.replace(" ", "").replace("+", ""))) is None:
            raise InputError("--levels takes three whole numbers from -2 to 2, like 0,1,-2.")
        if discretiser not in DISCRETISERS:
            raise not_one_of(discretiser, DISCRETISERS)
        with progress_bar("Driving") as progress:
            found = survey(chosen, [discretiser], episodes, trials, seed, progress)[discretiser]
        report = reports.overview(found.graph, found.discretiser, found.tree)
        report["agents"] = found.scores
        report |= reports.answers(found.graph, found.discretiser, facts or [], when, why_not)
    if graph:
        with refusing_bad_input(graph):
            reports.write_graphml(found.graph, found.discretiser, graph)
    printing.show(report, as_json)
