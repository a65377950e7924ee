"""`cmas negotiate`."""

import typer

from negotiation.cli.solve import solve
from negotiation.cli.tournament import tournament

commands = typer.Typer(help="Find fair deals in GENIUS scenarios.", no_args_is_help=True)
commands.command()(solve)
commands.command()(tournament)
