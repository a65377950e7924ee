"""The `cmas` command. Django is imported only inside the commands that need it."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cmas_site import stopping
from cmas_site.backups.cli import commands as backup_commands
from cmas_site.sweeping import sweep_seldom
from comfort.cli import commands as comfort_commands
from deliberation.cli import commands as deliberation_commands
from driving.cli import commands as driving_commands
from elections.cli import commands as election_commands
from explanations.allocations.cli import commands as allocation_commands
from explanations.cli import commands as explanation_commands
from explanations.policies.cli import commands as policy_commands
from explanations.teams.cli import commands as team_commands
from foundation.terminal import refusing_bad_input
from lab.cli import commands as lab_commands
from negotiation.cli import commands as negotiation_commands
from studies.cli import commands as study_commands

app = typer.Typer(
    help="Decide things together, and be told why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(backup_commands)
app.add_typer(election_commands)
app.add_typer(explanation_commands)
app.add_typer(allocation_commands)
app.add_typer(policy_commands, name="policy")
app.add_typer(deliberation_commands, name="deliberate")
app.add_typer(negotiation_commands, name="negotiate")
app.add_typer(comfort_commands, name="comfort")
app.add_typer(driving_commands, name="driving")
app.add_typer(team_commands, name="team")
app.add_typer(lab_commands, name="lab")


def _lend_a_site(context: typer.Context) -> None:
    from cmas_site.throwaway import throwaway_site

    context.obj = throwaway_site


app.add_typer(study_commands, name="study", callback=_lend_a_site, help=study_commands.info.help)

Port = Annotated[int, typer.Option(min=0, max=65535, help="Port to listen on; 0 for any free one.")]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Folder for the database and the secret key."),
]
Url = Annotated[
    str, typer.Option(envvar="CMAS_URL", help="Public address, like https://vote.example.org.")
]


@app.command()
def demo(port: Port = 8000, data: Data = None) -> None:
    """Try CMAS on this computer, with a made-up town."""
    with stopping.heeded(), refusing_bad_input():
        from cmas_site.starting import start_demo

        start_demo(port, data)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="Address to listen on.")] = "127.0.0.1",
    port: Port = 8000,
    data: Data = None,
    url: Url = "",
    workers: Annotated[bool, typer.Option(help="Without them, run `cmas work` too.")] = True,
) -> None:
    """Run a real site: its pages and its background jobs."""
    with stopping.heeded(), refusing_bad_input():
        from cmas_site.starting import start_site

        start_site(host, port, data, url, workers)


@app.command()
def work(data: Data = None, url: Url = "") -> None:
    """Run a real site's background jobs, and no pages."""
    with stopping.heeded(), refusing_bad_input():
        from cmas_site.starting import start_workers

        start_workers(data, url)


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def manage(context: typer.Context, data: Data = None) -> None:
    """Run one of Django's own commands, such as changepassword."""
    from django.core.management import execute_from_command_line

    from cmas_site import folder_locks
    from cmas_site.data_folder import DataFolder

    with refusing_bad_input():
        folder = DataFolder.for_real_use(data)
        folder.claim(demo=folder.is_demo)
        os.environ["CMAS_DATA"] = str(folder.path)
        os.environ["DJANGO_SETTINGS_MODULE"] = "cmas_site.settings"
        with folder_locks.using(folder):
            execute_from_command_line(["cmas manage", *context.args])


def main() -> None:
    sweep_seldom()
    app(prog_name="cmas")
