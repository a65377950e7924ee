"""`cmas driving`."""

import typer

from driving.cli.evaluate import evaluate
from driving.cli.train import train

commands = typer.Typer(help="Train and measure the self-driving cars.", no_args_is_help=True)
commands.command()(evaluate)
commands.command()(train)
