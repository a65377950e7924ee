"""What the roll holds about a person, and how it is erased."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

from elections.actions.locking import lock
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.rows import in_chunks
from elections.models import Act, Election, Voter
from elections.models.phases import phases_allowing
from elections.models.voters import hashed
from foundation import personal_data
from foundation.access.models import Organisation

_DETAILS = ("name", "plain_name", "address", "email", "mail_problem", "code_hash", "link_hash")
_FINGERPRINTS = ("identity_hash", "birth_hash", "email_hash", "name_hash", "subject_hash")
WITHOUT_DETAILS = {**dict.fromkeys(_DETAILS, ""), "erased": True, "issue": F("issue") + 1}
WITHOUT_TRACE = WITHOUT_DETAILS | dict.fromkeys(_FINGERPRINTS, "")


def register() -> None:
    personal_data.register(
        "roll",
        title=gettext_lazy("Lists of voters"),
        export=export,
        erase=erase,
        sweep=sweep,
        erasing_note=gettext_lazy(
            "A ballot that was cast stays counted, and cannot be traced or changed. A right to "
            "vote that was not used is given up. To stop a second vote, scrambled marks of someone "
            "who has voted stay until the roll is erased. A shared address erases all who share it."
        ),
    )


def export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    for election in organisation.elections.all():
        for voter in _at(election, email).filter(erased=False):
            yield {
                gettext("Vote"): election.title,
                gettext("Name"): voter.name,
                gettext("Email address"): voter.email,
                gettext("Postal address"): voter.address,
                gettext("District"): voter.district,
                gettext("Identity number held, in scrambled form"): bool(voter.identity_hash),
                gettext("Date of birth held, in scrambled form"): bool(voter.birth_hash),
                gettext("Sent a link"): voter.is_invited,
                gettext("Opened a ballot"): voter.has_opened,
                gettext("Has voted"): voter.has_voted,
                gettext("On paper"): voter.on_paper,
                gettext("Right to vote cancelled"): voter.revoked,
            }


def erase(organisation: Organisation, email: str) -> None:
    for election in organisation.elections.all():
        people = _at(election, email)
        if not people.exists():
            continue
        if lock(election).allows(Act.MAKE_CODES):
            people.filter(has_voted=False).update(**WITHOUT_TRACE, revoked=True)
            people.update(**WITHOUT_DETAILS)
        else:
            people.update(**WITHOUT_TRACE)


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
    )
