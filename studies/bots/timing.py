"""Times that a person might have taken, in place of a bot's milliseconds."""

from datetime import timedelta
from random import Random

from django.db import transaction

from studies import visits
from studies.bots.bot import Bot
from studies.models import PageRecord, Participant

BETWEEN_ARRIVALS = timedelta(seconds=20)
HURRY = 0.15


@transaction.atomic
def make_up_times(participant: Participant, bot: Bot, arrival: int) -> None:
    """Log-normal, about the study's stated length in all, and longer where a page asks more."""
    random = Random(f"{bot.seed}:times")
    pace = random.lognormvariate(0, 0.25) * (HURRY if bot.is_careless else 1)
    steps = {page.key: page.step for page in visits.pages_of(participant)}
    weights = {key: 3 + len(step.variables()) for key, step in steps.items()}
    unit = 60 * bot.design.minutes / (sum(weights.values()) or 1)
    started_at = participant.version.made_at.replace(microsecond=0) + arrival * BETWEEN_ARRIVALS
    clock, records = started_at, list(participant.pages.all())
    for record in records:
        step = steps[record.page]
        seconds = unit * weights[record.page] * pace * random.lognormvariate(0, 0.35)
        seconds = min(max(seconds, step.min_seconds, 1), step.max_seconds or float("inf"))
        record.shown_at = clock
        if record.done_at:
            clock = record.done_at = clock + timedelta(seconds=round(seconds, 1))
    PageRecord.objects.bulk_update(records, ["shown_at", "done_at"])
    Participant.objects.filter(pk=participant.pk).update(
        started_at=started_at,
        assigned_at=started_at if participant.assigned_at else None,
        seen_at=clock,
        ended_at=clock,
    )
