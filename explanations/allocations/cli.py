"""`cmas allocate`. Heavy imports wait until it runs, to keep `--help` quick."""

import re
from pathlib import Path
from typing import Annotated

import typer

from foundation.messages import InputError, _
from foundation.terminal import AsJson, refusing_bad_input

LONGEST = 86_400

commands = typer.Typer()


@commands.command()
def allocate(
    file: Annotated[Path, typer.Argument(help="A problem, as JSON.")],
    why_not: Annotated[
        str | None,
        typer.Option(metavar="FIELD=NAME,…", help="A question, such as agent=Ada,item=Tent."),
    ] = None,
    short: Annotated[bool, typer.Option("--short", help="Answer without the detail.")] = False,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="For the plan, and again for the answer.")
    ] = 60,
    as_json: AsJson = False,
) -> None:
    """Share out space, seats, tasks, stops or shifts, and say why not otherwise."""
    from allocations.cli.quiet import quiet_solver
    from allocations.engine.files import read_problem_file
    from allocations.engine.solving import OutOfTime, solve
    from explanations.allocations import printing
    from explanations.engine.allocations.answering import Verdict, answer

    with refusing_bad_input():
        if not 0 < time_limit <= LONGEST:
            template = _("--time-limit must be above 0 and at most %(most)s seconds.")
            raise InputError(template, most=LONGEST)
    with refusing_bad_input(file), quiet_solver():
        problem = read_problem_file(file)
        question = None if why_not is None else problem.question(_fields(why_not))
        if question:
            problem.ask(question)  # Refuse a misspelt name before the wait.
        plan = solve(problem, time_limit)
        found = answer(problem, plan, question, time_limit) if question else None
        # A script would read the null of an unfinished search as "impossible".
        if found and found.verdict == Verdict.UNKNOWN:
            raise OutOfTime
    if as_json:
        printing.print_json(problem, plan, found)
    else:
        printing.print_plan(problem, plan)
        if found:
            printing.print_answer(problem, plan, found, detailed=not short)


def _fields(text: str) -> dict[str, str]:
    """A name may hold a comma: only one before “word=” starts the next field."""
    fields: dict[str, str] = {}
    for part in re.split(r",(?=\s*\w+\s*=)", text):
        field, _equals, name = (" ".join(piece.split()) for piece in part.partition("="))
        if field in fields:
            raise InputError(_("--why-not gives “%(field)s” twice."), field=field)
        fields[field] = name
    return fields
