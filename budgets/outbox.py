"""Sending the stored notices. A mail server that is down, or a killed worker, only delays them."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.tasks import task
from django.utils import timezone, translation

from budgets.models import Notice
from budgets.notice_wording import letter_for
from foundation import mail
from foundation.jobs.queues import Queue
from foundation.jobs.running import has_work

logger = logging.getLogger(__name__)

TRIED_AGAIN_AFTER = timedelta(minutes=5)
HELD_FOR = timedelta(minutes=10)
GIVEN_UP_AFTER = timedelta(days=7)


def send_soon(queue: Queue, first: int, last: int) -> None:
    """The queue is a table, so this commits with the notices or not at all."""
    send_notices.using(queue_name=queue).enqueue(first, last)


def send_overdue() -> None:
    """The worker's chore, for what a failed or killed run left behind."""
    now = timezone.now()
    Notice.objects.filter(created_at__lt=now - GIVEN_UP_AFTER).delete()
    late = Notice.objects.filter(due_at__lte=now - TRIED_AGAIN_AFTER).order_by("pk")
    first, last = late.first(), late.last()
    if first and last and mail.is_set_up() and not has_work(Queue.MAILINGS):
        send_soon(Queue.MAILINGS, first.pk, last.pk)


@task(queue_name=Queue.MAIL)
def send_notices(first: int, last: int) -> None:
    batch = Q(pk__range=(first, last))
    # What still waits about the same proposal goes first, or old news would arrive last.
    older = Q(pk__lt=first, proposal__in=Notice.objects.filter(batch).values("proposal"))
    waiting = Notice.objects.filter(batch | older).order_by("pk").values_list("pk", "proposal")
    try:
        with mail.connection() as post:
            for pk, proposal in list(waiting):
                if _take(pk, proposal):
                    _send(post, Notice.objects.filter(pk=pk))
    except mail.MailError as error:
        logger.error("Emails about proposals and projects are waiting. %s", error)


def _take(pk: int, proposal: int | None) -> bool:
    """Put off, not removed: news of a decision is better sent twice than lost in a crash."""
    if proposal and Notice.objects.filter(proposal=proposal, pk__lt=pk).exists():
        return False  # Another worker holds older news, or was killed with it.
    now = timezone.now()
    return bool(Notice.objects.filter(pk=pk, due_at__lte=now).update(due_at=now + HELD_FOR))


def _send(post: mail.Connection, taken: QuerySet[Notice]) -> None:
    notice = taken.select_related("citizen", "follower", "proposal", "update").first()
    reader = (notice.citizen or notice.follower) if notice else None
    if notice is None or reader is None:
        return
    with translation.override(reader.language or settings.LANGUAGE_CODE):
        try:
            if letter := letter_for(notice):
                post.send(reader.email, letter.subject, letter.body, stop=letter.stop)
        except mail.MailError as error:
            if not error.is_final:
                taken.update(due_at=timezone.now())
                raise
            logger.warning("An email about a proposal or project is not tried again. %s", error)
    taken.delete()
