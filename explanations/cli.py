"""`cmas explain`. Heavy imports wait until it runs, to keep `--help` quick."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from elections.cli.flags import TimeLimit, with_count_flags
from elections.engine.deadline import DEFAULT_TIME_LIMIT
from foundation.terminal import AsJson, plain_console, printable, refusing_bad_input, tracked

if TYPE_CHECKING:
    from elections.engine.choosing import Wishes
    from explanations.engine.votes.explaining import Explanation

commands = typer.Typer()


@commands.command()
@with_count_flags
def explain(
    file: Annotated[Path, typer.Argument(help="A .pb, .cat, .abc.yaml, CSV or XLSX file.")],
    wishes: "Wishes",
    why_not: Annotated[str | None, typer.Option(metavar="ID", help="Only this loser.")] = None,
    concentrate: Annotated[
        bool,
        typer.Option("--concentrate", help="Also try its supporters dropping their other choices."),
    ] = False,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Say why each loser lost, and what it would have taken to win."""

    from elections.engine.choosing import choose_method
    from elections.engine.deadline import Deadline
    from elections.engine.formats import read_path
    from explanations.engine.votes.explaining import Explainer
    from explanations.engine.votes.what_if import FIGURES

    with refusing_bad_input(file):
        election = read_path(file)
        method, note = choose_method(election, wishes)
        explainer = Explainer(election.profile, method, election.currency, time_limit)
        losers = explainer.losers if why_not is None else [why_not]
        work = explainer.why_not(losers, FIGURES if concentrate else FIGURES[:2])
        found = list(tracked("Recounting", work, len(losers)))
        # A script would read the null of an unfinished figure as "no such figure".
        if any(explanation.what_if.unfinished for explanation in found):
            raise Deadline(time_limit).passed()
    if as_json:
        print(json.dumps([_as_json(explanation, concentrate) for explanation in found]))
        return
    console = plain_console()
    for line in filter(None, [note, *explainer.narrator.background()]):
        console.print(printable(line))
    for explanation in found:
        console.print(
            "\n" + printable(f"{explanation.reason.id}: {explanation.text}"), style="bold"
        )
        for line in (*explanation.notes, *explanation.would_have_won):
            console.print(printable(f"- {line}"))
    if not found:
        console.print("Every option won.")


def _as_json(explanation: "Explanation", concentrate: bool) -> dict[str, Any]:
    reason, figures = explanation.reason, explanation.what_if
    return {
        "id": reason.id,
        "reason": reason.code,
        "text": explanation.text,
        "notes": explanation.notes,
        "votes": reason.votes,
        "effective_support": reason.best_round and reason.best_round.nearness,
        "extra_voters": figures.extra_voters,
        "winning_cost": None if figures.winning_cost is None else str(figures.winning_cost),
        "proved": figures.proved,
    } | ({"concentrating": figures.concentrating} if concentrate else {})
