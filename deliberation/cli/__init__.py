"""`cmas deliberate`."""

import typer

from deliberation.cli.schedule import schedule

commands = typer.Typer(help="Plan and compare discussions in small groups.", no_args_is_help=True)
commands.command()(schedule)
