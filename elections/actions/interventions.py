"""Pausing, resuming, extending, annulling and withdrawing an option. Each gives a public reason.

`form_key` is made with the form: sent again, even after a later act undid it, it does nothing.
"""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from elections.actions.locking import lock, require
from elections.actions.public_acts import announce, headlines
from elections.actions.sealing import seal_the_box, start_shuffle
from elections.models import Act, Election, Option, Phase
from elections.signals import vote_annulling
from foundation.access.audit import describe
from foundation.access.models import User
from foundation.messages import InputError, _

headlines(
    {
        "paused": _("Voting was paused."),
        "resumed": _("Voting started again."),
        "extended": _("The closing time moved from %(old_at)s to %(new_at)s."),
        "annulled": _("The vote was annulled."),
        "annulled_after_closing": _("The vote was annulled after it had closed."),
        "option_withdrawn": _("“%(title)s” was withdrawn, and cannot win."),
    }
)
describe(
    {
        "vote.paused": _("Paused “%(subject)s”. Reason: %(reason)s"),
        "vote.resumed": _("Resumed “%(subject)s”. Reason: %(reason)s"),
        "vote.extended": _("Gave “%(subject)s” more time. Reason: %(reason)s"),
        "vote.annulled": _("Annulled “%(subject)s”. Reason: %(reason)s"),
        "vote.annulled_after_closing": _(
            "Annulled “%(subject)s” after closing. Reason: %(reason)s"
        ),
        "vote.option_withdrawn": _("Withdrew “%(title)s” from “%(subject)s”. Reason: %(reason)s"),
    }
)

TOO_LATE = _("The closing time has passed, so this vote has closed.")


@transaction.atomic
def pause_election(election: Election, actor: User, reason: str, form_key: str = "") -> None:
    election = lock(election)
    if election.is_paused or _was_sent(election, form_key):
        return
    _require_in_time(election, Act.PAUSE)
    announce(election, actor, "paused", reason, form_key=form_key)
    _move_to(election, Phase.PAUSED)


@transaction.atomic
def resume_election(election: Election, actor: User, reason: str, form_key: str = "") -> None:
    election = lock(election)
    if election.allows(Act.CAST) or _was_sent(election, form_key):
        return
    require(election, Act.RESUME)
    if election.is_overdue:
        raise InputError(_("The closing time passed during the pause. Give more time first."))
    announce(election, actor, "resumed", reason, form_key=form_key)
    _move_to(election, Phase.OPEN)


@transaction.atomic
def extend_election(
    election: Election, actor: User, until: datetime, reason: str, form_key: str = ""
) -> None:
    election, until = lock(election), until.astimezone(UTC)
    if election.closes_at == until or _was_sent(election, form_key):
        return
    _require_in_time(election, Act.EXTEND)
    if election.closes_at is None:
        raise InputError(_("This vote has no closing time. It stays open until you close it."))
    if until < election.closes_at or until <= timezone.now():
        raise InputError(_("Choose a time that is still to come, and later than the one set."))
    times = {"old_at": election.closes_at.isoformat(), "new_at": until.isoformat()}
    announce(election, actor, "extended", reason, form_key=form_key, **times)
    election.closes_at = until
    election.save()


@transaction.atomic
def annul_election(election: Election, actor: User, reason: str, form_key: str = "") -> None:
    """The ballots are kept, as evidence for a dispute, but nothing shows or counts them."""
    election = lock(election)
    if election.is_annulled:
        return
    require(election, Act.ANNUL)
    # The public should know whether organisers could have seen the result first.
    kind = "annulled_after_closing" if election.has_totals else "annulled"
    announce(election, actor, kind, reason, form_key=form_key)
    if election.is_running:
        seal_the_box(election)
        start_shuffle(election)
    _move_to(election, Phase.ANNULLED)
    vote_annulling.send(Election, election=election, reason=reason)


@transaction.atomic
def withdraw_option(option: Option, actor: User, reason: str, form_key: str = "") -> None:
    """Ballots that chose it stay as they are, and their other choices count."""
    election = lock(option.contest.election)
    standing = Option.objects.filter(contest=option.contest_id, withdrawn=False)
    if not standing.filter(pk=option.pk).exists() or _was_sent(election, form_key):
        return
    _require_in_time(election, Act.WITHDRAW)
    if option.contest.is_motion:
        raise InputError(_("The answers to a motion cannot be withdrawn."))
    if standing.count() == 1:
        raise InputError(_("This is the last option. If it cannot stand, annul the vote."))
    details = {"contest": option.contest_id, "option": option.key, "title": option.title}
    announce(election, actor, "option_withdrawn", reason, form_key=form_key, **details)
    standing.filter(pk=option.pk).update(withdrawn=True)


def _was_sent(election: Election, form_key: str) -> bool:
    return bool(form_key) and election.public_acts.filter(form_key=form_key).exists()


def _require_in_time(election: Election, act: Act) -> None:
    """An open vote is over at its closing time, even if the worker has yet to close it."""
    require(election, act)
    if election.is_overdue and not election.is_paused:
        raise InputError(TOO_LATE)


def _move_to(election: Election, phase: Phase) -> None:
    election.phase = phase
    election.save()
