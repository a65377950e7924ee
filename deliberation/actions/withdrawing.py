"""Erasing a person's arguments, ratings and drafts."""

from django.db import transaction

from deliberation import news
from deliberation.models import Participant


@transaction.atomic
def erase_positions(participant: Participant) -> None:
    """A wording that others took up stays, without a name, and so does a bare yes or no to one."""
    participant.arguments.all().delete()
    participant.endorsements.all().delete()
    participant.ratings.all().delete()
    participant.complaints.all().delete()
    participant.stances.update(reason="")
    participant.amendments.filter(carried=False).delete()
    participant.amendments.update(author=None)
    for own in participant.recommendations.filter(version=1, proposal=None):
        if not own.stances.filter(agrees=True).exclude(participant=participant).exists():
            own.delete()
    participant.recommendations.update(author=None)
    if stage := participant.deliberation.current_stage():
        for panel in ("arguments", "ratings", "recommendations"):
            news.panel_changed_everywhere(stage, panel)
