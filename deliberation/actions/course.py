"""From the lobby through each stage to the end, by the facilitator or by the clock."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from deliberation import news, signals
from deliberation.actions import seating
from deliberation.actions.calls import hand_out_links
from deliberation.actions.locking import lock
from deliberation.actions.planning import log
from deliberation.models import Deliberation, Stage
from deliberation.polls import has_everyone_answered
from foundation.access.audit import describe
from foundation.access.models import User
from foundation.messages import InputError, _

logger = logging.getLogger(__name__)
Phase, State = Deliberation.Phase, Stage.State

FEWEST_TO_START_BY_CLOCK = 2

describe(
    {
        "discussion.lobby_opened": _("Let people into the discussion of “%(subject)s”."),
        "discussion.stage_started": _("Started “%(stage)s” in the discussion of “%(subject)s”."),
        "discussion.poll_skipped": _(
            "Skipped “%(stage)s” in the discussion of “%(subject)s”, for lack of options."
        ),
        "discussion.extended": _(
            "Gave “%(stage)s” more time in the discussion of “%(subject)s”. Minutes: %(minutes)s."
        ),
        "discussion.clock_stopped": _(
            "Stopped the clock of “%(stage)s” in the discussion of “%(subject)s”."
        ),
        "discussion.cut_short": _("Dropped the last steps of the discussion of “%(subject)s”."),
        "discussion.finished": _("Finished the discussion of “%(subject)s”."),
    }
)


@transaction.atomic
def open_lobby(deliberation: Deliberation, actor: User | None) -> None:
    held = lock(deliberation)
    if held.phase == Phase.DRAFT:
        _set_phase(held, Phase.LOBBY)
        log(held, actor, "lobby_opened")
    deliberation.phase = held.phase


@transaction.atomic
def advance(deliberation: Deliberation, actor: User | None, ending: Stage | None) -> None:
    """End `ending`, or the lobby if that is None, and start what comes next.

    Nothing happens if it has ended already, so two facilitators and the clock skip no stage.
    """
    held = lock(deliberation)
    if held.phase == Phase.DRAFT:
        raise InputError(_("Let people in before you start the discussion."))
    if held.takes_people and held.current_stage() == ending:
        now = timezone.now()
        held.stages.filter(state=State.CURRENT).update(state=State.DONE, ends_at=now)
        _set_phase(held, Phase.RUNNING)
        waiting = held.stages.filter(state=State.WAITING)
        if not any(_start(stage, actor, now) for stage in waiting):
            _finish(held, actor)
        news.course_changed(held)
    deliberation.phase = held.phase


@transaction.atomic
def finish_early(deliberation: Deliberation, actor: User | None) -> None:
    """The stages that have not started are dropped from the plan."""
    held = lock(deliberation)
    if held.phase != Phase.RUNNING:
        return
    if held.stages.filter(state=State.WAITING).delete()[0]:
        log(held, actor, "cut_short")
    advance(deliberation, actor, held.current_stage())


@transaction.atomic
def extend(stage: Stage, actor: User | None, minutes: int | None) -> None:
    """Give more minutes or, with None, stop the clock. A stopped clock starts again from now.

    Nothing happens if the stage's end is no longer `stage.ends_at`, so it is harmless twice.
    """
    held = lock(stage.deliberation)
    as_seen = held.stages.filter(pk=stage.pk, state=State.CURRENT)
    if [current.ends_at for current in as_seen] != [stage.ends_at]:
        return
    ends_at = None
    if minutes is not None:
        now = timezone.now()
        ends_at = max(stage.ends_at or now, now) + timedelta(minutes=minutes)
    if ends_at != stage.ends_at and as_seen.update(ends_at=ends_at):
        act = "clock_stopped" if minutes is None else "extended"
        log(held, actor, act, stage=str(stage), minutes=minutes)
        news.course_changed(held)


def keep_time() -> None:
    """The worker calls this every second. After a standstill, the next stage gets its full time."""
    for deliberation in Deliberation.objects.filter(phase__in=[Phase.LOBBY, Phase.RUNNING]):
        try:
            if _is_due(deliberation):
                _advance_on_time(deliberation)
        except Exception:  # One broken discussion must not stop the clocks of the others.
            logger.exception("Deliberation %s could not move on", deliberation.pk)


@transaction.atomic
def _advance_on_time(deliberation: Deliberation) -> None:
    held = lock(deliberation)
    if _is_due(held):  # Asked again: a facilitator may just have given more time.
        move_on(held, held.current_stage())


@transaction.atomic
def move_on(deliberation: Deliberation, ending: Stage | None) -> None:
    """As the clock does. A host's lobby has no facilitator, so with too few people it gives up."""
    held = lock(deliberation)
    if held.phase == Phase.LOBBY and not _has_enough(held):
        _finish(held, None)
        news.course_changed(held)
    else:
        advance(held, None, ending)


def _has_enough(deliberation: Deliberation) -> bool:
    return deliberation.participants.filter(has_left=False).count() >= FEWEST_TO_START_BY_CLOCK


def _is_due(deliberation: Deliberation) -> bool:
    now = timezone.now()
    if deliberation.phase == Phase.LOBBY:
        if deliberation.starts_at is None or now < deliberation.starts_at:
            return False
        return _has_enough(deliberation) or bool(deliberation.election.host_address)
    stage = deliberation.current_stage()
    if stage is None or stage.ends_at is None:
        return False
    return stage.ends_at <= now or (stage.is_poll and has_everyone_answered(stage))


def _start(stage: Stage, actor: User | None, now: datetime) -> bool:
    """False for a poll with nothing to choose between, which is over at once."""
    deliberation = stage.deliberation
    stage.state, stage.started_at = State.CURRENT, now
    stage.ends_at = None if stage.minutes is None else now + timedelta(minutes=stage.minutes)
    if stage.is_poll:
        contest = deliberation.contest
        keys = list(contest.options.values_list("key", flat=True)) if contest else []
        if len(keys) < 2:
            stage.state, stage.ends_at, keys = State.DONE, now, []
        stage.option_keys = keys
    stage.save()
    act = "stage_started" if stage.is_current else "poll_skipped"
    log(deliberation, actor, act, stage=str(stage))
    if not stage.is_poll:
        seating.seat_everyone(stage)
        hand_out_links(stage)
    return stage.is_current


def _finish(deliberation: Deliberation, actor: User | None) -> None:
    _set_phase(deliberation, Phase.FINISHED)
    log(deliberation, actor, "finished")
    transaction.on_commit(
        lambda: signals.deliberation_finished.send(Deliberation, deliberation=deliberation)
    )


def _set_phase(deliberation: Deliberation, phase: str) -> None:
    deliberation.phase = phase
    deliberation.save(update_fields=["phase"])
