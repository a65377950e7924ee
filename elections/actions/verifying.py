"""The second count. A quick one runs in the count's own job, and a slow one beside the queue."""

import logging
import threading
from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.db import connection, transaction
from django.utils.translation import gettext_lazy

from elections import stored_messages
from elections.actions.locking import lock
from elections.engine.count_aside import second_count_aside
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.profile import Profile
from elections.engine.record.documents import Difference
from elections.engine.result import Count
from elections.engine.second_count import SecondCount, second_count
from elections.models import Act, Election, Verification
from elections.models.phases import phases_allowing
from elections.verification import box_digest, read_again, require_sound
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, Message, _

logger = logging.getLogger(__name__)

type Counter = Callable[[Profile, Count, float], SecondCount]

State = Verification.State

# In seconds. The first is how long a vote’s second counts may hold up the other jobs.
PATIENCE: float = getattr(settings, "SECOND_COUNT_PATIENCE", 4.0)
TIME_LIMIT = 4 * 3600.0
MOST_AT_ONCE = 2

_aside: dict[int, threading.Thread] = {}

describe(
    {
        "vote.second_count_agrees": gettext_lazy("Counted “%(contest)s” again. The counts agree."),
        "vote.second_count_disagrees": gettext_lazy(
            "Blocked publishing: the second count of “%(contest)s” DISAGREES."
        ),
        "vote.second_count_unfinished": gettext_lazy(
            "Blocked publishing: the second count of “%(contest)s” did not finish."
        ),
        "vote.second_count_restarted": gettext_lazy(
            "Started the second count of “%(subject)s” again."
        ),
    }
)


def verify_quickly(election: Election) -> None:
    """Make each second count that is due. Once time is up, leave the rest to run aside."""
    waiting = Verification.objects.filter(result__contest__election=election, state=State.WAITING)
    patience = Deadline(PATIENCE)
    for key in list(waiting.values_list("pk", flat=True)):
        left = patience.remaining()
        if left <= 0 or not _verify(key, second_count, left, may_give_up=True):
            waiting.update(state=State.SLOW)
            return


def verify_slowly(verification_id: int) -> None:
    _verify(verification_id, second_count_aside, TIME_LIMIT)


def start_slow_counts() -> None:
    """The worker calls this every second, which also restarts what a killed worker was doing."""
    for key in [key for key, thread in _aside.items() if not thread.is_alive()]:
        del _aside[key]
    due = Verification.objects.filter(
        state=State.SLOW, result__contest__election__phase__in=phases_allowing(Act.COUNT)
    )
    # Votes held here come first: an upload is seldom urgent.
    due = due.exclude(pk__in=_aside).order_by("result__contest__election__uploaded", "pk")
    uploads_running = Verification.objects.filter(
        pk__in=_aside, result__contest__election__uploaded=True
    ).exists()
    for key, uploaded in due.values_list("pk", "result__contest__election__uploaded"):
        if len(_aside) >= MOST_AT_ONCE or (uploaded and uploads_running):
            return
        uploads_running |= uploaded
        _aside[key] = threading.Thread(target=_in_a_thread, args=[key], daemon=True)
        _aside[key].start()


def _in_a_thread(verification_id: int) -> None:
    try:
        verify_slowly(verification_id)
    finally:
        connection.close()


@transaction.atomic
def verify_again(election: Election, actor: User) -> None:
    """Every check runs again in full, so this cannot pass a result that is wrong."""
    election = lock(election, Act.COUNT)
    failed = Verification.objects.filter(
        result__contest__election=election, state__in=[State.DISAGREES, State.UNFINISHED]
    )
    if failed.update(state=State.SLOW, cause=None):
        record(election.organisation, actor, "vote.second_count_restarted", election)


def _verify(key: int, counter: Counter, time_limit: float, *, may_give_up: bool = False) -> bool:
    """False if it gave up for lack of time."""
    verification = Verification.objects.filter(pk=key).select_related("result__contest").first()
    if verification is None:
        return True
    result = verification.result
    first = cast(Count, result.count)
    try:
        verification.box_digest = box_digest(result.contest.election)
        require_sound(result)
        second = counter(read_again(result), first, time_limit)
        verification.by, verification.winners = second.by, sorted(second.winners)
        if not second.agrees:
            titles = dict(result.contest.options.values_list("key", "title"))
            ours = set(first.winners)
            raise Difference(
                _("Won in the first count only: %(first)s. In the second only: %(second)s."),
                first=", ".join(titles[key] for key in sorted(ours - second.winners)) or "–",
                second=", ".join(titles[key] for key in sorted(second.winners - ours)) or "–",
            )
    except Difference as difference:
        _conclude(verification, State.DISAGREES, difference.cause)
    except OutOfTime:
        if may_give_up:
            return False
        cause = Message(_("It was stopped after %(hours)g hours."), {"hours": time_limit / 3600})
        _conclude(verification, State.UNFINISHED, cause)
    except InputError as error:
        _conclude(verification, State.UNFINISHED, error.cause)
    except Exception:
        logger.exception("The second count of result %s failed", result.pk)
        cause = Message(_("Something went wrong on our side. Tell the people who run this site."))
        _conclude(verification, State.UNFINISHED, cause)
    else:
        _conclude(verification, State.AGREES)
    return True


@transaction.atomic
def _conclude(verification: Verification, state: str, cause: Message | None = None) -> None:
    contest = verification.result.contest
    try:
        election = lock(contest.election)
    except Election.DoesNotExist:
        return
    pending = Verification.objects.filter(pk=verification.pk, state__in=[State.WAITING, State.SLOW])
    if election.is_annulled or not pending.update(
        state=state,
        by=verification.by,
        box_digest=verification.box_digest,
        winners=verification.winners,
        cause=cause and stored_messages.to_json(cause),
    ):
        return
    # The logs are read by people who may not see results, so they name no winner and no total.
    record(
        election.organisation, None, f"vote.second_count_{state}", election, contest=str(contest)
    )
    if cause:
        logger.error(
            "PUBLISHING IS BLOCKED: the second count of contest %s in vote %s %s",
            contest.pk,
            election.key,
            "disagrees" if state == State.DISAGREES else "did not finish",
        )
