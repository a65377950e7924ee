"""`cmas team`. Heavy imports wait until a command runs, to keep `--help` quick."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from foundation.messages import InputError
from foundation.terminal import AsJson, printable, refusing_bad_input

if TYPE_CHECKING:
    from explanations.engine.teams.missions import Missions
    from explanations.engine.teams.plans import History

commands = typer.Typer(help="Ask a team of agents who does what, and why.", no_args_is_help=True)

File = Annotated[
    Path | None,
    typer.Option("--file", help="A table of trajectories. Without one, the rescue robots."),
]
DiscretiserFile = Annotated[
    Path | None, typer.Option("--discretiser", help="A TOML file of predicates for that table.")
]


@commands.command()
def summary(
    file: File = None, discretiser: DiscretiserFile = None, as_json: AsJson = False
) -> None:
    """Show the most probable order of tasks, and who does each."""
    from explanations.engine.teams.wording import Wording

    seen = _missions(file, discretiser)
    figures = {
        "episodes": seen.histories.total(),
        "finished": seen.finished,
        "ways": len(seen.histories),
        "followed": seen.histories[seen.summary],
    }
    if as_json:
        print(json.dumps(figures | {"steps": _as_data(seen.summary)}))
        return
    print("Every task was done in {finished:,} of {episodes:,} missions.".format(**figures))
    print("The most probable way, seen in {followed:,}:".format(**figures))
    for number, step in enumerate(Wording(seen.team).steps(seen.summary), 1):
        print(printable(f"{number}. {step}"))


@commands.command()
def ask(
    plan: Annotated[str, typer.Argument(help='Tasks in order, such as "rubble by a+b, fire".')],
    file: File = None,
    discretiser: DiscretiserFile = None,
    as_json: AsJson = False,
) -> None:
    """Say whether the team ever follows a plan and, if not, why its first failing step fails."""
    from explanations.engine.teams import asking
    from explanations.engine.teams.plans import read_plan
    from explanations.engine.teams.rescue.explaining import player
    from explanations.engine.teams.wording import Wording

    seen = _missions(file, discretiser)
    with refusing_bad_input():
        wishes = read_plan(plan, seen.team.tasks, seen.team.agents)
    answer, words = asking.ask(seen, wishes, None if file else player()), Wording(seen.team)
    sentences = [words.verdict(answer), words.failing_step(answer), *words.reasons(answer)]
    text = " ".join(filter(None, sentences))
    found = {
        "seen": answer.is_seen,
        "episodes": answer.watched,
        "followed": answer.followed,
        "sampled": answer.sampled,
        "failing_step": answer.failure.place + 1 if answer.failure else None,
        "nearest": _as_data(answer.nearest),
        "text": text,
    }
    print(json.dumps(found) if as_json else printable(text))


@commands.command()
def train(
    out: Annotated[Path, typer.Argument(dir_okay=False, help="Where to write the policy.")],
    episodes: Annotated[
        int | None, typer.Option(min=1, max=10_000_000, help="60,000 by default.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Learn the rescue afresh. The defaults give the policy that the site uses."""
    from explanations.engine.teams.rescue.learning import EPISODES, learn

    with refusing_bad_input():
        if not out.parent.is_dir():
            raise InputError("%(path)s is not a folder.", path=out.parent)
        learn(episodes or EPISODES, seed).save(out)
    print(printable(f"Wrote {out}."))


def _missions(file: Path | None, discretiser: Path | None) -> "Missions":
    from explanations.engine.policies import files
    from explanations.engine.teams.missions import Missions
    from explanations.engine.teams.rescue.explaining import missions
    from explanations.engine.teams.team import Team
    from explanations.policies import printing
    from foundation.tables.text import read_file

    if file is None:
        if discretiser:
            raise typer.BadParameter("--discretiser needs a --file to describe.")
        return missions()
    spec = None
    if discretiser:
        with refusing_bad_input(discretiser):
            spec = files.read_discretiser(read_file(discretiser, files.MAX_DISCRETISER_BYTES))
    with refusing_bad_input(file):
        recording = files.read_trajectories(read_file(file), file.name, spec, needs_actions=False)
        printing.notes(file, recording.notes)
        return Missions.read(Team.named_in(recording.discretiser), recording.trajectories)


def _as_data(history: "History") -> list[dict[str, Any]]:
    return [
        {"step": step, "task": deed.task, "agents": sorted(deed.agents)}
        for step, deeds in enumerate(history, 1)
        for deed in sorted(deeds)
    ]
