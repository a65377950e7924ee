"""Who may still appeal, and until when."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from budgets.models import Act, Process, Proposal, Standing


def appeal_deadline(process: Process, decided_at: datetime) -> datetime:
    deadline = decided_at + timedelta(days=process.appeal_days)
    opens_at = process.election.opens_at if process.election else None
    return min(deadline, opens_at) if opens_at else deadline


def appealable(process: Process) -> QuerySet[Proposal]:
    if not process.allows(Act.APPEAL):
        return process.proposals.none()
    return process.proposals.public().filter(
        standing=Standing.REJECTED,
        appeal__isnull=True,
        author__isnull=False,
        decided_at__gt=timezone.now() - timedelta(days=process.appeal_days),
    )
