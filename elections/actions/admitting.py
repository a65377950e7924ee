"""Finding the voter behind an account or a browser, or making one where there is no roll."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from elections.actions.locking import lock
from elections.electorate.fingerprints import Fingerprints
from elections.models import Act, Election, Voter, WaysIn
from elections.models.voters import hashed
from foundation.messages import InputError, _


def signed_in_voter(ways: WaysIn, claims: Mapping[str, Any]) -> Voter:
    election = ways.election
    prints = Fingerprints(election.key)
    if ways.admits_any_account:
        return stranger(election, Voter.Source.SIGN_IN, str(claims["sub"]))
    if ways.match == WaysIn.Match.CLAIM:
        value = claims.get(ways.claim)
        number = str(value) if type(value) in (str, int) else ""
        match = hashed("identity_hash", prints.identity(number))
    elif str(claims.get("email_verified")).lower() == "true":
        match = hashed("email_hash", prints.email(str(claims.get("email"))))
    else:
        raise InputError(
            _("Your account’s email address has not been confirmed, so we cannot use it.")
        )
    found = list(Voter.objects.filter(match)[:2])
    if not found:
        raise InputError(_("You signed in, but this account is not on the list of voters."))
    if len(found) > 1 or (ways.match == WaysIn.Match.EMAIL and found[0].shares_email):
        raise InputError(
            _("Several voters share this email address. Use another way in, or ask the organisers.")
        )
    return found[0]


def known_stranger(election: Election, subject: str) -> Voter | None:
    match = hashed("subject_hash", Fingerprints(election.key).subject(subject))
    return next(iter(Voter.objects.filter(match)), None)


@transaction.atomic
def stranger(election: Election, source: Voter.Source, subject: str) -> Voter:
    """One voter for each account or browser. None is stored while the ways in can change."""
    subject_hash = Fingerprints(election.key).subject(subject)
    if election.is_editable:
        return Voter(election=election, source=source, subject_hash=subject_hash)
    election = lock(election, Act.CAST)
    return known_stranger(election, subject) or Voter.objects.create(
        # A serial number would give the order of voting. Below zero, it meets no serial number.
        pk=-1 - secrets.randbits(62),
        election=election,
        source=source,
        subject_hash=subject_hash,
    )
