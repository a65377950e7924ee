"""Working out pay when someone ends, listing it, and wiping ids once it is paid."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import User
from foundation.database import forget_history
from foundation.messages import InputError, _
from studies import visits
from studies.actions.locks import lock_study
from studies.models import Mode, Participant, Study
from studies.models.recruiting import Entry, PaymentLine, PaymentList, Way
from studies.recruiting import owing

Status = Participant.Status

SENTENCES = {
    "study.payments_listed": gettext_lazy("Made payment list %(number)s for “%(subject)s”."),
    "study.payments_downloaded": gettext_lazy(
        "Downloaded payment list %(number)s for “%(subject)s”."
    ),
    "study.payments_paid": gettext_lazy("Marked list %(number)s for “%(subject)s” as paid."),
    "study.ids_wiped": gettext_lazy("Wiped %(number)s participants' ids from “%(subject)s”."),
}


def settle(participant: Participant, previous: str, **_signal: object) -> None:
    """On `participant_ended`, while the answers that decide a bonus are still there."""
    if participant.mode != Mode.REAL:
        return
    entry = Entry.objects.filter(participant=participant).first()
    if entry is None:
        return
    if participant.status == Status.DECLINED and not entry.lines.exists():
        _forget(entry)
        return
    if previous in (Status.ACTIVE, Status.DROPPED):
        entry.outcome = participant.status
        if participant.pages.filter(done_at__isnull=False).exists():
            payment = participant.version.design.payment
            bonus = payment.bonus(participant.status, visits.values_of(participant))
            entry.fee_cents = int(100 * payment.fee(participant.status))
            entry.bonus_cents = int(100 * bonus)
            entry.currency = payment.currency.upper() or participant.study.organisation.currency
    if participant.status in (Status.WITHDRAWN, Status.DECLINED):
        entry.participant = None
    entry.save()


def _forget(entry: Entry) -> None:
    """Nothing is kept of someone who said no. Their code is as good as new."""
    if entry.way == Way.CODE:
        Entry.objects.filter(pk=entry.pk).update(participant=None, outcome="")
    else:
        entry.delete()


@transaction.atomic
def list_payments(study: Study, actor: User) -> None:
    """One list for each panel and currency in which something is owed."""
    lock_study(study.pk)
    parts: dict[tuple[str, str], list[PaymentLine]] = defaultdict(list)
    for line in owing.unlisted(study):
        parts[line.entry.way, line.entry.currency].append(line)
    for (way, currency), lines in parts.items():
        number = study.payment_lists.count() + 1
        payment_list = study.payment_lists.create(number=number, way=way, currency=currency)
        for line in lines:
            line.payment_list = payment_list
        PaymentLine.objects.bulk_create(lines)
        audit.record(study.organisation, actor, "study.payments_listed", study, number=number)


@transaction.atomic
def mark_paid(payment_list: PaymentList, actor: User) -> None:
    study, number = payment_list.study, payment_list.number
    if study.payment_lists.filter(number=number, paid_at=None).update(paid_at=timezone.now()):
        audit.record(study.organisation, actor, "study.payments_paid", study, number=number)


def wipeable(study: Study) -> QuerySet[Entry]:
    """Of people who can earn no more, and who are owed nothing."""
    entries = study.entries.exclude(reference="").exclude(outcome="")
    if study.state != Study.State.CLOSED:
        entries = entries.exclude(participant__status=Status.DROPPED)
    unpaid = PaymentLine.objects.filter(payment_list__study=study, payment_list__paid_at=None)
    return (
        entries.exclude(participant__status=Status.ACTIVE)
        .exclude(pk__in=unpaid.values("entry"))
        .exclude(pk__in=owing.with_news(study).values("pk"))
    )


@transaction.atomic
def wipe_ids(study: Study, actor: User) -> int:
    lock_study(study.pk)
    number = wipe(wipeable(study))
    if not number:
        raise InputError(_("There are no ids to wipe. An id stays until its owner has been paid."))
    audit.record(study.organisation, actor, "study.ids_wiped", study, number=number)
    return number


def wipe(entries: QuerySet[Entry]) -> int:
    """The link to the answers goes too, as the digest could be tested against a known id."""
    number = entries.update(reference="", submission="", participant=None)
    if number:
        forget_history()
    return number
