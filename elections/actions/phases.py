"""Opening, closing and publishing. Each is harmless when done twice."""

import secrets

from django.db import transaction
from django.utils import timezone

from elections.actions.counting import start_count
from elections.actions.locking import lock, require
from elections.actions.public_acts import announce, headlines
from elections.actions.record import start_record
from elections.actions.sealing import seal_the_box, start_shuffle
from elections.commitment import commit
from elections.demographics import start_counting_heads
from elections.models import Act, Election, Phase
from elections.models.phases import phases_allowing
from elections.paper import awaits_paper
from elections.queries import is_counted
from elections.readiness import obstacles
from elections.signals import vote_opening, vote_publishing
from elections.verification import require_agreement
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

headlines({"closed_early": _("Voting was ended early.")})
describe({"vote.closed_early": _("Ended voting in “%(subject)s” early. Reason: %(reason)s")})


@transaction.atomic
def open_election(election: Election, actor: User | None) -> None:
    """Freeze the vote and draw the lot's seed, before any ballot exists."""
    election = lock(election)
    if election.is_running:
        return
    require(election, Act.OPEN)
    for obstacle in obstacles(election):
        raise InputError(obstacle.template, line=None, **obstacle.values)
    election.phase = Phase.OPEN
    election.opens_at = timezone.now()
    election.seed = secrets.token_hex(16)
    election.save()
    commit(election)
    vote_opening.send(Election, election=election)
    if election.asks_demographics:
        start_counting_heads(election)
    record(election.organisation, actor, "vote.opened", election, seed_digest=election.seed_digest)


@transaction.atomic
def close_election(election: Election, actor: User | None, reason: str = "") -> None:
    """Before its date, or during a pause, this needs a reason."""
    election = lock(election)
    if election.has_totals:
        return
    require(election, Act.CLOSE)
    if election.closing_needs_reason:
        planned = {"planned_at": election.closes_at.isoformat()} if election.closes_at else {}
        announce(election, actor, "closed_early", reason, form_key="", **planned)
    # Paper can come in during a pause, so a paused vote ends now even if its date has passed.
    if election.is_paused or not election.is_overdue:
        election.closes_at = timezone.now()
    election.phase = Phase.CLOSED
    election.save()
    record(election.organisation, actor, "vote.closed", election)
    seal_the_box(election)
    if awaits_paper(election):
        start_shuffle(election)
    else:
        start_count(election)


@transaction.atomic
def publish_election(election: Election, actor: User) -> None:
    election = lock(election)
    if election.has_public_totals:
        return
    require(election, Act.PUBLISH)
    if not is_counted(election):
        raise InputError(_("There is no result to publish yet."))
    require_agreement(election)
    election.phase = Phase.PUBLISHED
    election.save()
    record(election.organisation, actor, "vote.published", election)
    vote_publishing.send(Election, election=election)
    start_record(election)
    if election.rehearsal_of_id is not None:
        real = Election.objects.filter(pk=election.rehearsal_of_id)
        real.update(rehearsed_digest=election.rehearsed_digest)


def keep_dates() -> None:
    """Open and close the votes whose time has come. The worker calls this every few seconds."""
    now = timezone.now()
    votes = Election.objects
    for election in votes.filter(phase__in=phases_allowing(Act.CAST), closes_at__lte=now):
        _close_on_time(election)
    for election in votes.filter(phase__in=phases_allowing(Act.OPEN), opens_at__lte=now):
        _open_on_time(election)


@transaction.atomic
def _close_on_time(election: Election) -> None:
    """A paused vote waits for its organisers, who may owe voters the time that they lost."""
    election = lock(election)
    if election.allows(Act.CAST) and election.is_overdue:
        close_election(election, None)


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
