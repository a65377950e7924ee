"""Correcting one person on the roll. They keep their one row, and so their one vote."""

from copy import copy
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext_lazy

from elections.actions.help_desk import CHANGED_MEANWHILE, unused
from elections.actions.locking import lock
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.screening import Fate, hashes_of, screen_correction
from elections.electorate.ways import STILL_STORING, is_storing, needs_of
from elections.models import Act, Voter, WaysIn
from elections.signals import codes_ending
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _
from foundation.tables import plain_words

_PARTS = {
    "name": "name",
    "email": "email address",
    "address": "postal address",
    "district": "district",
    "identity_hash": "identity number",
    "birth_hash": "date of birth",
}

describe(
    {
        "vote.voter_corrected": gettext_lazy(
            "Corrected the details (%(parts)s) of voter %(voter)s of “%(subject)s”."
        )
    }
)


class LookAlikeError(InputError):
    """The correction needs the organiser's word that these are two people."""


@dataclass(frozen=True)
class Details:
    """An empty `number` or `born` keeps the one that is held."""

    name: str
    email: str
    address: str
    district: str
    number: str = ""
    born: date | None = None


@transaction.atomic
def correct(
    voter: Voter, actor: User, details: Details, issue: int, *, is_another: bool = False
) -> None:
    """`issue` is the voter's when the form was shown. The same form again changes nothing."""
    election = lock(voter.election, Act.MAKE_CODES)
    before = unused(election, voter)
    voter = copy(before)
    _apply(voter, details, Fingerprints(election.key))
    changed = [field for field in _PARTS if getattr(voter, field) != getattr(before, field)]
    if not changed:
        return
    if voter.issue != issue:
        raise InputError(CHANGED_MEANWHILE)
    if is_storing(election):  # Its people are hidden, and were compared with the old details.
        raise InputError(STILL_STORING)
    needs = needs_of(WaysIn.of(election)).values()
    if not any(all(getattr(voter, field) for field in fields) for fields in needs):
        raise InputError(_("With these details, this person would have no way to vote."))
    if hashes_of(voter) != hashes_of(before):
        _refuse_a_double(voter, is_another)
        voter.former_hashes += hashes_of(before) + "\n"
    voter.issue += 1
    # What went to the wrong address must stop working.
    if "email" in changed:
        voter.link_issue += 1
        voter.link_hash = voter.mail_problem = ""
        voter.is_invited = voter.shares_email = False
        voter.wants_mail = True
    if "address" in changed:
        voter.code_hash, voter.batch = "", None
    voter.save()
    if set(changed) - {"name", "district"}:
        codes_ending.send(Voter, election=election, voters=[voter])
    parts = ", ".join(_PARTS[field] for field in changed)
    record(
        election.organisation, actor, "vote.voter_corrected", election, voter=voter.pk, parts=parts
    )


def _apply(voter: Voter, details: Details, prints: Fingerprints) -> None:
    name_hash = prints.name(details.name)
    if details.born:
        voter.birth_hash = prints.birth(name_hash, details.born)
    elif voter.birth_hash and name_hash != voter.name_hash:  # That hash includes the name.
        raise InputError(_("To change the name, enter the date of birth again too."))
    voter.name, voter.name_hash = details.name, name_hash
    voter.plain_name = plain_words(details.name)
    voter.email, voter.email_hash = details.email, prints.email(details.email)
    voter.address, voter.district = details.address, details.district
    voter.identity_hash = prints.identity(details.number) or voter.identity_hash


def _refuse_a_double(voter: Voter, is_another: bool) -> None:
    fate, reasons = screen_correction(voter)
    if fate in (Fate.REPEAT, Fate.FAULTY):
        raise InputError(
            _("These details belong to someone else on the roll, who could then vote twice.")
        )
    if reasons and not is_another:
        raise LookAlikeError(reasons[0].template)
