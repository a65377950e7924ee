"""What the roll holds about a person, and how it is erased."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

from elections.actions.locking import lock
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.rows import in_chunks
from elections.models import Act, Election, RollUpload, Voter
from elections.models.phases import phases_allowing
from elections.models.voters import hashed
from elections.signals import voter_erasing, voter_exporting
from foundation import personal_data
from foundation.access.audit import describe, record
from foundation.access.models import Organisation, User
from foundation.database import forget_history

_DETAILS = ("name", "plain_name", "address", "email", "mail_problem", "code_hash", "link_hash")
_FINGERPRINTS = (
    "identity_hash",
    "birth_hash",
    "email_hash",
    "name_hash",
    "former_hashes",
    "subject_hash",
)
WITHOUT_DETAILS = {
    **dict.fromkeys(_DETAILS, ""),
    "traits": {},
    "erased": True,
    "issue": F("issue") + 1,
}
WITHOUT_TRACE = WITHOUT_DETAILS | dict.fromkeys(_FINGERPRINTS, "")


ERASING_NOTE = gettext_lazy(
    "A ballot that was cast stays counted, and cannot be traced or changed. A right to vote that "
    "was not used is given up. To stop a second vote, scrambled marks of someone who has voted "
    "stay until the roll is erased. What they said in a discussion before a vote is erased too."
)

describe(
    {
        "vote.voter_exported": gettext_lazy(
            "Gave voter %(voter)s of “%(subject)s” a copy of their data."
        ),
        "vote.voter_erased": gettext_lazy("Erased the data of voter %(voter)s of “%(subject)s”."),
    }
)


def register() -> None:
    title = gettext_lazy("Lists of voters")
    personal_data.register(
        "roll", personal_data.Holding(title, export, erase, sweep, ERASING_NOTE, holders)
    )


def holders(organisation: Organisation, email: str) -> list[str]:
    """Two rows of one roll are two people, and so are two names on different rolls."""
    names: dict[str, str] = {}
    for election in organisation.elections.all():
        people = list(_at(election, email)[:2])
        if len(people) > 1 or any(voter.shares_email for voter in people):
            return ["", ""]
        names |= {" ".join(sorted(v.plain_name.split())): v.name for v in people if v.name}
    return list(names.values())


def export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    for election in organisation.elections.all():
        yield from map(_record_of, _at(election, email).filter(erased=False))


def erase(organisation: Organisation, email: str) -> None:
    for election in organisation.elections.all():
        if (people := _at(election, email)).exists():
            _erase(lock(election), people)


def export_voter(voter: Voter, actor: User) -> dict[str, object]:
    election = voter.election
    record(election.organisation, actor, "vote.voter_exported", election, voter=voter.pk)
    return {gettext("Organisation"): election.organisation.name, **_record_of(voter)}


@transaction.atomic
def erase_voter(voter: Voter, actor: User) -> None:
    election = lock(voter.election)
    person = election.voters.filter(pk=voter.pk, erased=False)
    for email in person.values_list("email", flat=True):
        # Or whoever is left would seem to have the mailbox to themselves, in this vote or another.
        if len(holders(election.organisation, email)) > 1:
            for other in election.organisation.elections.all():
                _at(other, email).update(shares_email=True)
        _erase(election, person)
        record(election.organisation, actor, "vote.voter_erased", election, voter=voter.pk)
        forget_history()


def sweep(organisation: Organisation, ended_before: datetime) -> int:
    """The rows stay, without their people, so that turnout can still be worked out."""
    finished = organisation.elections.exclude(phase__in=phases_allowing(Act.MAKE_CODES))
    traceable = Q(erased=False) | Q(*((f"{f}__gt", "") for f in _FINGERPRINTS), _connector=Q.OR)
    # An annulled vote may have had no closing date.
    annulled = Q(public_acts__kind="annulled", public_acts__at__lt=ended_before)
    return sum(
        chunk.update(**WITHOUT_TRACE)
        for election in finished.filter(Q(closes_at__lt=ended_before) | annulled).distinct()
        for chunk in in_chunks(election.voters.filter(traceable))
    )


def _at(election: Election, email: str) -> QuerySet[Voter]:
    return Voter.with_unfinished.filter(
        hashed("email_hash", Fingerprints(election.key).email(email))
    ).exclude(roll__in=election.roll_uploads.filter(state=RollUpload.State.DROPPED))


def _erase(election: Election, people: QuerySet[Voter]) -> None:
    """Call with the election locked."""
    for voter in people:
        voter_erasing.send(Voter, voter=voter)
    if election.allows(Act.MAKE_CODES):
        people.filter(has_voted=False).update(**WITHOUT_TRACE, revoked=True)
        people.update(**WITHOUT_DETAILS)
    else:
        people.update(**WITHOUT_TRACE)


def _record_of(voter: Voter) -> dict[str, object]:
    elsewhere: dict[str, object] = {}
    voter_exporting.send(Voter, voter=voter, record=elsewhere)
    return {
        gettext("Vote"): voter.election.title,
        gettext("Name"): voter.name,
        gettext("Email address"): voter.email,
        gettext("Postal address"): voter.address,
        gettext("District"): voter.district,
        **({gettext("Kept for mixing groups"): voter.traits} if voter.traits else {}),
        gettext("Identity number held, in scrambled form"): bool(voter.identity_hash),
        gettext("Date of birth held, in scrambled form"): bool(voter.birth_hash),
        gettext("Earlier details held, in scrambled form"): bool(voter.former_hashes),
        gettext("Sent a link"): voter.is_invited,
        gettext("Stopped the emails"): not voter.wants_mail,
        gettext("Opened a ballot"): voter.has_opened,
        gettext("Has voted"): voter.has_voted,
        gettext("On paper"): voter.on_paper,
        gettext("Right to vote cancelled"): voter.revoked,
        **elsewhere,
    }
