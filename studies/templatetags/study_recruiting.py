from decimal import Decimal
from typing import Any

from django import template

from studies import visits
from studies.models import Mode, Participant
from studies.models.recruiting import Entry, Recruitment, Way
from studies.recruiting.owing import amount
from studies.recruiting.panels import PANELS, way_back

register = template.Library()


@register.simple_tag
def send_off(participant: Participant) -> dict[str, Any]:
    """Codes are for real participants alone: never for a preview, which outsiders can open."""
    recruitment = Recruitment.of(participant.study)
    found: dict[str, Any] = {"is_from_panel": recruitment.way in PANELS}
    if participant.mode != Mode.REAL:
        return {"is_withheld": bool(recruitment.completed_code or recruitment.completed_url)}
    if entry := Entry.objects.filter(participant=participant).first():
        found["code"], found["url"] = way_back(recruitment, participant.status, entry)
        if cents := entry.fee_cents + entry.bonus_cents:
            found["earned"] = f"{amount(cents)} {entry.currency}"
            found["receipt"] = entry.reference if entry.way == Way.LINK else ""
    return found


@register.simple_tag
def receipt_for_leaving(participant: Participant) -> str:
    """Withdrawing cuts the tie to the receipt, so it cannot be shown afterwards."""
    entry = Entry.objects.filter(participant=participant, way=Way.LINK).first()
    if entry is None:
        return ""
    owed: Decimal | int = entry.fee_cents + entry.bonus_cents
    if participant.may_go_on and participant.pages.exclude(done_at=None).exists():
        payment, status = participant.version.design.payment, Participant.Status.WITHDRAWN
        owed = payment.fee(status) + payment.bonus(status, visits.values_of(participant))
    return entry.reference if owed else ""


@register.filter
def minutes_and_seconds(seconds: float | None) -> str:
    return "–" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))
