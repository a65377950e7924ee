"""What people are owed, and the files in which it goes to a panel."""

from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from foundation.tables.writing import write_csv
from studies.models import Participant, Study
from studies.models.recruiting import Entry, PaymentLine, PaymentList
from studies.recruiting.panels import PANELS

_ACTIVE, _COMPLETED = Participant.Status.ACTIVE, Participant.Status.COMPLETED


def amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def with_news(study: Study) -> QuerySet[Entry]:
    """Those who are owed more than lists hold, or whose finishing, paid or not, is on none."""
    ended = study.entries.exclude(reference="").exclude(participant__status=_ACTIVE)
    listed = Coalesce(Sum("lines__reward_cents") + Sum("lines__extra_cents"), 0)
    entries: QuerySet[Entry] = ended.annotate(
        owed=F("fee_cents") + F("bonus_cents") - listed,
        approvals=Count("lines", filter=Q(lines__outcome=_COMPLETED)),
    ).filter(Q(owed__gt=0) | Q(outcome=_COMPLETED, approvals=0))
    return entries


def unlisted(study: Study) -> Iterator[PaymentLine]:
    """Unsaved lines for all that is on no list yet."""
    entry: Any
    for entry in with_news(study).order_by("reference"):
        owed = max(entry.owed, 0)
        reward = _reward(entry, owed) if entry.outcome == _COMPLETED else 0
        yield PaymentLine(
            entry=entry,
            outcome=entry.outcome,
            reward_cents=reward,
            extra_cents=max(owed - reward, 0),
        )


def _reward(entry: Entry, owed: int) -> int:
    """A panel pays its reward whole, even to someone who was paid a part as a dropout."""
    is_whole = entry.way in PANELS and PANELS[entry.way].pays_reward
    return entry.fee_cents if is_whole else min(entry.fee_cents, owed)


def as_table(payment_list: PaymentList) -> bytes:
    file = BytesIO()
    write_csv(
        file,
        ["id", "submission", "outcome", "reward", "extra", "total", "currency"],
        (
            [
                line.entry.reference,
                line.entry.submission,
                line.outcome,
                amount(line.reward_cents),
                amount(line.extra_cents),
                amount(line.reward_cents + line.extra_cents),
                payment_list.currency,
            ]
            for line in _lines(payment_list)
        ),
    )
    return file.getvalue()


def as_bonuses(payment_list: PaymentList) -> bytes:
    """Prolific's bulk format: `id,amount` with no header. It leaves out the reward."""
    return "".join(
        f"{line.entry.reference},{amount(line.extra_cents)}\n"
        for line in _lines(payment_list)
        if line.extra_cents
    ).encode()


def as_approvals(payment_list: PaymentList) -> bytes:
    finished = (line for line in _lines(payment_list) if line.outcome == _COMPLETED)
    return "".join(f"{line.entry.reference}\n" for line in finished).encode()


def _lines(payment_list: PaymentList) -> Iterator[PaymentLine]:
    return payment_list.lines.exclude(entry__reference="").select_related("entry").iterator()
