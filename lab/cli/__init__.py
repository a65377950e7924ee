"""`cmas lab`. A model is imported only when it is named."""

import typer

from lab.cli.describing import example, list_models, show
from lab.cli.running import run

commands = typer.Typer(help="Try a policy on a model of a city.", no_args_is_help=True)
commands.command("list")(list_models)
commands.command()(show)
commands.command()(example)
commands.command()(run)
