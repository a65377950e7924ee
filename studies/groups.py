"""Who is in a waiting room, and who left it together."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from studies.models import Group, Mode, Participant

PRESENCE = timedelta(seconds=45)
"""An open waiting page asks the server at least every 20 seconds."""


def group_of(participant: Participant, step_name: str) -> Group | None:
    """For a waiting room that is repeated under several conditions, the latest."""
    at_step = Q(page=step_name) | Q(page__startswith=f"{step_name}__")
    return participant.groups.filter(at_step).last()


def waiting_with(participant: Participant, page: str) -> QuerySet[Participant]:
    """Everybody there now who could be grouped with this person, longest wait first."""
    seen = Q(seen_at__gte=timezone.now() - PRESENCE) | Q(mode=Mode.SIMULATED)
    people = participant.version.participants.filter(
        (seen & Q(pages__state__has_key="is_here")) | Q(pk=participant.pk),
        mode=participant.mode,
        arm=participant.arm,
        status=Participant.Status.ACTIVE,
        pages__page=page,
        pages__done_at=None,
    )
    return people.exclude(groups__page=page).order_by("pages__pk")


def topic(participant: Participant, page: str) -> str:
    # An arm's name could be read from the page, and would tell people which arm they are in.
    return f"waiting:{participant.version_id}:{participant.mode}:{page}"[:100]
