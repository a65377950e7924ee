"""Opening, closing and publishing. Each is harmless when done twice."""

import secrets

from django.db import transaction
from django.utils import timezone

from elections.actions.counting import start_count
from elections.actions.locking import lock, require
from elections.models import Act, Election, Phase
from elections.models.phases import phases_allowing
from elections.queries import is_counted
from elections.readiness import obstacles
from foundation.access.audit import record
from foundation.access.models import User
from foundation.messages import InputError, _


@transaction.atomic
def open_election(election: Election, actor: User | None) -> None:
    """Freeze the vote and draw the lot's seed, before any ballot exists."""
    election = lock(election)
    if election.phase == Phase.OPEN:
        return
    require(election, Act.OPEN)
    for obstacle in obstacles(election):
        raise InputError(obstacle.template, line=None, **obstacle.values)
    election.phase = Phase.OPEN
    election.opens_at = timezone.now()
    election.seed = secrets.token_hex(16)
    election.save()
    record(election.organisation, actor, "vote.opened", election, seed_digest=election.seed_digest)


@transaction.atomic
def close_election(election: Election, actor: User | None) -> None:
    election = lock(election)
    if election.has_totals:
        return
    require(election, Act.CLOSE)
    election.phase = Phase.CLOSED
    if not election.is_overdue:
        election.closes_at = timezone.now()
    election.save()
    record(election.organisation, actor, "vote.closed", election)
    start_count(election)


@transaction.atomic
def publish_election(election: Election, actor: User) -> None:
    election = lock(election)
    if election.has_public_totals:
        return
    require(election, Act.PUBLISH)
    if not is_counted(election):
        raise InputError(_("There is no result to publish yet."))
    election.phase = Phase.PUBLISHED
    election.save()
    record(election.organisation, actor, "vote.published", election)


def keep_dates() -> None:
    """Open and close the votes whose time has come. The worker calls this every few seconds."""
    now = timezone.now()
    votes = Election.objects
    for election in votes.filter(phase__in=phases_allowing(Act.CLOSE), closes_at__lte=now):
        close_election(election, None)
    for election in votes.filter(phase__in=phases_allowing(Act.OPEN), opens_at__lte=now):
        _open_on_time(election)


@transaction.atomic
def _open_on_time(election: Election) -> None:
    election = lock(election)
    if not election.is_editable or not election.opens_at or election.opens_at > timezone.now():
        return
    if not obstacles(election):
        open_election(election, None)
        return
    # Left due, it would open and freeze at whatever moment its organiser's edits made it ready.
    election.opens_at, election.missed_opening = None, True
    election.save()
    record(election.organisation, None, "vote.missed_opening", election)
