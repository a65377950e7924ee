from typing import Any

from django import template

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


@register.filter
def minutes_and_seconds(seconds: float | None) -> str:
    return "–" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))
