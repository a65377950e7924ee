"""`cmas study`. The context's object opens a throwaway site, since steps need Django."""

import json
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from foundation.messages import InputError
from foundation.terminal import AsJson, printable, progress_bar, refusing_bad_input

if TYPE_CHECKING:
    from studies.files import StudyFile

commands = typer.Typer(help="Check user studies, and pilot them with bots.", no_args_is_help=True)

Template = Annotated[
    str, typer.Argument(metavar="TEMPLATE", help="A ready-made study's name, or a study file.")
]


@commands.command("list")
def list_studies(context: typer.Context, as_json: AsJson = False) -> None:
    """Name the ready-made studies."""
    context.with_resource(context.obj())
    from studies import ready_made

    titles = {name: ready_made.load(name).title for name in ready_made.names()}
    if as_json:
        print(json.dumps([{"name": name, "title": title} for name, title in titles.items()]))
        return
    for name, title in titles.items():
        print(f"{name:{max(map(len, titles))}}  {title}")


@commands.command()
def check(context: typer.Context, template: Template, as_json: AsJson = False) -> None:
    """Say whether a study file is sound, or where it is not."""
    context.with_resource(context.obj())
    design = _read(template).design
    arms, steps = [arm.name for arm in design.arms], [step.name for step in design.steps]
    if as_json:
        print(json.dumps({"title": design.title, "arms": arms, "steps": steps}))
    else:
        print(printable(f"“{design.title}” is sound. Steps: {len(steps)}. Arms: {len(arms)}."))


@commands.command()
def simulate(
    context: typer.Context,
    template: Template,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the export.")],
    participants: Annotated[int, typer.Option(metavar="N", help="How many bots.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same export.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Send bots through a study's real pages, and export their answers."""
    context.with_resource(context.obj())
    from django.db import connection

    from foundation import schema
    from studies.bots import simulating
    from studies.definition.bots import MOST_BOTS

    file = _read(template)
    with refusing_bad_input():
        if not 1 <= participants <= MOST_BOTS:
            raise InputError("--participants must be from 1 to %(most)s.", most=MOST_BOTS)
        _make_folder(out)
        schema.migrate(connection)
        with progress_bar("Sending bots") as progress:
            report = simulating.simulate(file, participants, seed, out, progress)
    if as_json:
        print(json.dumps(report))
        return
    print(printable(f"{participants} bots took “{file.design.title}”. Their data is simulated."))
    for status, number in report["statuses"].items():
        print(f"  {status.replace('_', ' ').capitalize():14}{number:6}")
    for arm, number in report["arms"].items():
        print(f"  Arm {arm}: {number}")
    for path in report["files"]:
        print(printable(f"Wrote {path}"))


def _read(template: str) -> "StudyFile":
    from foundation.tables.text import read_file
    from studies import files, ready_made

    path = Path(template)
    with refusing_bad_input():
        if template in ready_made.names() or not (path.suffix or path.exists()):
            return files.StudyFile(ready_made.load(template), None, {})
    with refusing_bad_input(path):
        file = files.read_study_file(read_file(path))
        file.check()
        return file


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            "Cannot write to %(path)s: %(cause)s.", path=folder, cause=error.strerror
        ) from error
