"""`cmas decide` and `cmas labels`. Heavy imports wait until one runs, to keep `--help` quick."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from foundation.messages import InputError, _
from foundation.terminal import AsJson, printable, refusing_bad_input, working

commands = typer.Typer()

Rule = Annotated[
    Literal["majority", "phragmen", "mes", "pav", "consensus"],
    typer.Option(help="The rule that decides."),
]


@commands.command()
def decide(
    file: Annotated[Path, typer.Argument(help="CSV or XLSX: round, voter, alternative.")],
    rule: Rule = "phragmen",
    absences: Annotated[
        bool, typer.Option("--absences", help="A voter with no row in a round was not there.")
    ] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say why each winner won.")] = False,
    why_not: Annotated[
        str | None, typer.Option(metavar="NAME", help="Say why this lost, in each round it did.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Choose one alternative in each round, so that everyone gets a share of the rounds."""
    from elections.cli import decisions
    from elections.engine import sequential
    from elections.engine.sequential.approval_table import MAX_BYTES, read_approvals
    from foundation.tables.text import excerpt, read_file

    with refusing_bad_input(file), working(f"Deciding {file.name}"):
        table = read_approvals(read_file(file, MAX_BYTES), file.name, absences=absences)
        if why_not is not None and not any(why_not in r.alternatives for r in table.rounds):
            raise InputError(_("“%(name)s” is not in any round."), name=excerpt(why_not))
        ours, majority = (
            sequential.decide(table.rounds, name, table.weights, accounts=False)
            for name in (rule, "majority")
        )
    for note in table.notes:
        print(printable(f"cmas: {file}: {note}"), file=sys.stderr)
    reasons = decisions.reasons(table.names, ours, explain, why_not)
    if as_json:
        print(json.dumps(decisions.to_json(table.names, ours, majority) | reasons))
    else:
        decisions.print_rounds(table.names, ours, majority, reasons)
        decisions.print_shares("Voter", ours, majority)


@commands.command()
def labels(
    file: Annotated[Path, typer.Argument(help="JSON Lines: rater, prompt, chosen, rejected.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the joint labels.")],
    rule: Rule = "phragmen",
    rater_key: Annotated[
        str | None, typer.Option(metavar="KEY", help="The key that names the rater.")
    ] = None,
    each_pair: Annotated[
        bool, typer.Option("--each-pair", help="Decide each pair of responses, not each prompt.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Join raters' preference labels so that each taste keeps its share."""
    from elections.cli import decisions
    from elections.engine.sequential.labels import MAX_BYTES, aggregate, read_labels
    from foundation.tables.text import read_file

    with refusing_bad_input(file), working(f"Joining the labels in {file.name}"):
        given = read_labels(read_file(file, MAX_BYTES), rater_key)
        if out.exists() and out.samefile(file):
            raise InputError(_("The result would replace this file. Give --out another name."))
        joint = aggregate(given, rule, each_pair=each_pair)
    with refusing_bad_input(out):
        _write_whole(out, joint.lines)
    ours, written = joint.decisions, len(joint.lines)
    rounds, undecided = len(ours.steps), ours.winners.count(None)
    if as_json:
        counts = {"rounds": rounds, "undecided": undecided, "labels": written}
        print(json.dumps(counts | decisions.shares(ours, joint.by_majority)))
    else:
        print(printable(f"Rounds: {rounds:,}. Labels written to {out}: {written:,}."))
        if undecided:
            print(f"Rounds left out, because every rater contradicted themselves: {undecided:,}.")
        decisions.print_shares("Rater", ours, joint.by_majority)


def _write_whole(out: Path, lines: tuple[str, ...]) -> None:
    from tempfile import TemporaryDirectory

    try:
        if out.exists() and not out.is_file():
            raise InputError(_("This is not an ordinary file. Give --out the name of one."))
        with TemporaryDirectory(dir=out.resolve().parent) as folder:
            draft = Path(folder, "labels")
            # Half of a surrogate pair has no UTF-8, and goes back to its JSON escape.
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.writelines(lines)
            draft.replace(out.resolve())
    except OSError as error:
        raise InputError(_("The file cannot be written: %(why)s."), why=error.strerror) from None
