"""`cmas comfort`."""

import typer

from comfort.cli.evaluate import evaluate
from comfort.cli.simulate import simulate

commands = typer.Typer(help="Learn and simulate comfort in buildings.", no_args_is_help=True)
commands.command()(evaluate)
commands.command()(simulate)
