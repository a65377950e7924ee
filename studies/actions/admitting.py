"""Letting people in, once each, and saying how they may come."""

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.codes import hash_code, keyed_hash, new_code
from foundation.access.models import User
from foundation.messages import InputError, _
from studies import quotas
from studies.actions.enrolling import enrol
from studies.actions.locks import lock_study
from studies.models import Mode, Participant, Study
from studies.models.recruiting import Entry, Recruitment, Way

MOST_CODES = 20_000
"""They are made in one transaction, which other writers wait for."""

SENTENCES = {
    "study.recruiting_changed": gettext_lazy("Changed how people get into “%(subject)s”."),
    "study.codes_made": gettext_lazy("Made %(number)s one-time codes for “%(subject)s”."),
    "study.codes_downloaded": gettext_lazy("Downloaded the one-time codes for “%(subject)s”."),
}


class UnknownCodeError(InputError):
    pass


def why_shut(recruitment: Recruitment) -> InputError | None:
    """Why no newcomer can start now."""
    if recruitment.study.state == Study.State.PAUSED:
        return InputError(_("This study is not taking new people just now. Try again later."))
    if recruitment.study.state != Study.State.OPEN:
        return InputError(_("This study has closed."))
    if quotas.is_full(recruitment):
        return InputError(_("This study has all the people that it needs. Thank you for coming."))
    return None


def digest_of(study: Study, way: str, reference: str) -> str:
    """Differs between studies, so that it cannot join one person's entries in two of them."""
    plain = hash_code(reference) if way == Way.CODE else reference.casefold()
    return keyed_hash(f"study-entry.{study.key}", plain)


@transaction.atomic
def admit(study: Study, reference: str, submission: str = "") -> Participant:
    """Enrol the holder of this id or code, or find them if they have not yet ended."""
    lock_study(study.pk)
    study.refresh_from_db(fields=["state"])
    recruitment = Recruitment.of(study)
    digest = digest_of(study, recruitment.way, reference)
    entry = study.entries.filter(digest=digest).first()
    if entry and entry.outcome:
        return _resume(entry, submission)
    if entry is None and recruitment.way == Way.CODE:
        raise UnknownCodeError(_("That is not a code for this study. Check it and try again."))
    version = study.live_version()
    if (refusal := why_shut(recruitment)) or version is None:
        raise refusal or InputError(_("This study has closed."))
    if entry is None:
        kept = new_code() if recruitment.way == Way.LINK else reference
        entry = Entry(
            study=study, way=recruitment.way, digest=digest, reference=kept, submission=submission
        )
    entry.participant = participant = enrol(version, Mode.REAL)
    entry.outcome = Participant.Status.ACTIVE
    entry.save()
    return participant


def _resume(entry: Entry, submission: str) -> Participant:
    """An id is no password, so it opens nothing that is finished, and shows no earlier answer.

    A code is a secret, and so is the panel's id for this one piece of work.
    """
    participant = entry.participant
    if participant is None or not participant.may_go_on or not entry.reference:
        raise InputError(_("You have already taken part in this study. Thank you."))
    participant.pages.filter(done_at=None).update(draft="")
    is_same_work = entry.submission and constant_time_compare(entry.submission, submission)
    if entry.way != Way.CODE and not is_same_work:
        participant.pages.exclude(done_at=None).update(is_hidden=True)
        for record in participant.pages.filter(done_at=None, state__has_key="draft"):
            del record.state["draft"]
            record.last_sent = {}
            record.save(update_fields=["state", "last_sent"])
    return participant


@transaction.atomic
def save_recruitment(recruitment: Recruitment, actor: User) -> None:
    recruitment.save()
    study = recruitment.study
    audit.record(study.organisation, actor, "study.recruiting_changed", study)


@transaction.atomic
def make_codes(study: Study, actor: User, wanted: int) -> None:
    """Bring the codes up to this many, so that a double click makes none too many."""
    lock_study(study.pk)
    codes = [new_code() for _code in range(wanted - study.entries.filter(way=Way.CODE).count())]
    Entry.objects.bulk_create(
        Entry(study=study, way=Way.CODE, reference=code, digest=digest_of(study, Way.CODE, code))
        for code in codes
    )
    if codes:
        audit.record(study.organisation, actor, "study.codes_made", study, number=len(codes))
