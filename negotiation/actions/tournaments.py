"""Starting, running and deleting a tournament of agents."""

import hashlib
import json
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.access.permissions import Permission
from foundation.files import actions as files
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.simulations import refuse_when_busy, while_wanted
from foundation.tables.writing import write_csv
from negotiation.engine.scenario import Domain, Preferences
from negotiation.models import Tournament

MOST_WAITING = 5

audit.describe(
    {
        "tournament.started": gettext_lazy("Started the tournament “%(subject)s”."),
        "tournament.deleted": gettext_lazy("Deleted the tournament “%(subject)s”."),
    }
)


@transaction.atomic
def start(
    organisation: Organisation,
    actor: User | None,
    title: str,
    settings: dict[str, Any],
    scenario: dict[str, Any] | None = None,
) -> Tournament:
    """The same request always has the same result, so a repeat leads to the earlier one."""
    key = hashlib.sha256(json.dumps([title, settings, scenario]).encode()).hexdigest()[:12]
    tournament, _is_new = organisation.tournaments.get_or_create(
        key=key, defaults={"title": title, "settings": settings, "scenario": scenario}
    )
    if tournament.report or (tournament.job and not tournament.job.failed):
        return tournament
    refuse_when_busy(organisation.tournaments.all(), MOST_WAITING)
    tournament.job = start_job(
        organisation, run, gettext_lazy("The agents are bargaining"), Queue.MODELS, pk=tournament.pk
    )
    tournament.save(update_fields=["job"])
    audit.record(organisation, actor, "tournament.started", tournament)
    return tournament


def run(progress: Progress, pk: int) -> None:
    kept = Tournament.objects.filter(pk=pk)
    if (tournament := kept.first()) is None or tournament.report:
        return
    from negotiation.engine.tournament import Contest, Entrants

    settings, scenario = tournament.settings, tournament.scenario
    if scenario:
        profiles = [Preferences.from_json(profile) for profile in scenario["profiles"]]
        domain = Domain.from_json(scenario["issues"])
        entrants = Entrants.of_profiles(domain, scenario["names"], profiles)
    else:
        entrants = Entrants.of_salary(settings["people"], settings["seed"])
    contest = Contest(entrants, settings["agents"], settings["deadline"], settings["seed"])

    with while_wanted(kept, progress) as carry_on:
        files.store(
            tournament.organisation,
            tournament.file_label,
            f"tournament-{tournament.key}.csv",
            lambda file: write_csv(file, contest.header, contest.rows(carry_on)),
            permission=Permission.SIMULATE,
            keep=None,
        )
        if not kept.update(report=contest.report()):
            files.discard(tournament.organisation, tournament.file_label)


@transaction.atomic
def delete(tournament: Tournament, actor: User | None) -> None:
    audit.record(tournament.organisation, actor, "tournament.deleted", tournament)
    files.discard(tournament.organisation, tournament.file_label)
    tournament.delete()
