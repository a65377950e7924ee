"""Helping one voter. The audit log gets their number, and never their name or code."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy

from elections.actions.codes import derived_code
from elections.actions.locking import lock
from elections.actions.mailing import link_code
from elections.electorate.ways import why_no_loose_codes
from elections.models import Act, Election, Voter, WaysIn
from elections.roll import find_voters
from elections.signals import codes_ending
from foundation.access.audit import describe, record
from foundation.access.codes import hash_code
from foundation.access.models import User
from foundation.messages import InputError, _

MAX_SHOWN = 10
CHANGED_MEANWHILE = _("Someone has changed this voter meanwhile. Look them up again.")

describe(
    {
        "vote.voter_looked_up": gettext_lazy("Looked up a voter of “%(subject)s”."),
        "vote.code_reissued": gettext_lazy("Gave voter %(voter)s of “%(subject)s” a new code."),
        "vote.voter_revoked": gettext_lazy(
            "Cancelled the right of voter %(voter)s to vote in “%(subject)s”."
        ),
    }
)


def look_up(election: Election, actor: User, typed: str) -> list[Voter]:
    """At most one more than can be shown. The log does not say who, which would time a vote."""
    found = list(find_voters(election, typed)[: MAX_SHOWN + 1])
    record(election.organisation, actor, "vote.voter_looked_up", election, found=len(found))
    return found


@transaction.atomic
def reissue(voter: Voter, actor: User, secret: str, issue: int) -> tuple[str, bool]:
    """A code in place of every earlier code and link, and whether it was made just now.

    `issue` is the voter's when the form was shown. The same form again gives the same code.
    """
    election = lock(voter.election, Act.MAKE_CODES)
    voter = unused(election, voter)
    code = derived_code(f"reissue:{voter.key}:{secret}", issue)
    if voter.code_hash == hash_code(code) and not voter.revoked:
        return code, False
    if voter.issue != issue:
        raise InputError(CHANGED_MEANWHILE)
    if voter.source == Voter.Source.CODE and why_no_loose_codes(election):
        raise InputError(_("This vote no longer takes codes that name nobody."))
    if voter.revoked and voter.batch and voter.batch.revoked and not voter.batch.for_roll:
        raise InputError(_("This code’s whole batch was cancelled, so it cannot be swapped."))
    voter.code_hash, voter.revoked = hash_code(code), False
    # So that the new code outlives its batch. In a draft, cancelling batches must clear them all.
    if not election.is_editable:
        voter.batch = None
    voter.issue += 1
    voter.link_issue += 1
    by_mail = bool(voter.email) and WaysIn.of(election).links
    voter.link_hash, voter.is_invited = hash_code(link_code(voter)) if by_mail else "", False
    voter.save()
    codes_ending.send(Voter, election=election, voters=[voter])
    record(election.organisation, actor, "vote.code_reissued", election, voter=voter.pk)
    return code, True


@transaction.atomic
def revoke(voter: Voter, actor: User) -> None:
    """Shut every way in for this voter, until they are given a new code."""
    election = lock(voter.election, Act.MAKE_CODES)
    unrevoked = election.voters.filter(pk=unused(election, voter).pk, revoked=False)
    if unrevoked.update(revoked=True, issue=F("issue") + 1):
        codes_ending.send(Voter, election=election, voters=[voter])
        record(election.organisation, actor, "vote.voter_revoked", election, voter=voter.pk)


def unused(election: Election, voter: Voter) -> Voter:
    """Casting takes the vote's lock too, so this stays true until the transaction ends."""
    current = election.voters.filter(pk=voter.pk, erased=False).first()
    if current is None:
        raise InputError(_("This person is no longer on the roll."))
    if current.has_voted:
        raise InputError(_("This right to vote has been used, so it cannot be changed."))
    return current
