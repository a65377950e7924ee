"""`cmas deliberate`."""

import typer

from deliberation.cli.schedule import schedule
from deliberation.cli.simulate import simulate

commands = typer.Typer(help="Plan and compare discussions in small groups.", no_args_is_help=True)
commands.command()(schedule)
commands.command()(simulate)
