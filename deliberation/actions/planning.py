"""Attaching a deliberation to a draft vote, and changing its settings and stages."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from deliberation import news
from deliberation.actions.calls import hand_out_links
from deliberation.actions.locking import lock, lock_unfinished
from deliberation.engine.groupings import MAX_ROUNDS
from deliberation.models import Deliberation, Stage
from deliberation.usual_plan import usual_stages
from elections.actions.locking import lock as lock_vote
from elections.models import Act, Contest, Election
from foundation.access import audit
from foundation.access.models import User
from foundation.database import save_fields
from foundation.messages import InputError, _

MAX_STAGES = MAX_ROUNDS

_PLACES = {Stage.Kind.OPENING_POLL.value: -1, Stage.Kind.CLOSING_POLL.value: 1}

audit.describe(
    {
        "discussion.attached": _("Added a discussion to “%(subject)s”."),
        "discussion.removed": _("Removed the discussion from “%(subject)s”."),
        "discussion.changed": _("Changed the settings of the discussion of “%(subject)s”."),
        "discussion.link_made": _("Made a link for joining the discussion of “%(subject)s”."),
        "discussion.link_ended": _("Ended the link for joining the discussion of “%(subject)s”."),
        "discussion.stage_added": _("Added “%(stage)s” to the discussion of “%(subject)s”."),
        "discussion.stage_changed": _("Changed “%(stage)s” in the discussion of “%(subject)s”."),
        "discussion.stage_moved": _("Moved “%(stage)s” in the discussion of “%(subject)s”."),
        "discussion.stage_removed": _("Took “%(stage)s” out of the discussion of “%(subject)s”."),
    }
)


def log(deliberation: Deliberation, actor: User | None, act: str, **details: object) -> None:
    election = deliberation.election
    if election.host_address:  # Only its host's team may know how it went.
        return
    audit.record(election.organisation, actor, f"discussion.{act}", election, **details)


@transaction.atomic
def attach(
    election: Election,
    actor: User | None,
    stages: Sequence[Mapping[str, Any]] | None = None,
    **settings: Any,
) -> Deliberation:
    """The vote's deliberation, made now if it has none. A stage is given by its fields."""
    election = lock_vote(election, Act.EDIT)
    if election.is_rehearsal:
        raise InputError(_("A rehearsal cannot have a discussion."))
    if existing := Deliberation.objects.filter(election=election).first():
        return existing
    settings.setdefault("contest", _main_contest(election))
    deliberation = Deliberation.objects.create(election=election, **settings)
    given = usual_stages() if stages is None else stages
    _arrange([Stage(deliberation=deliberation, **fields) for fields in given])
    log(deliberation, actor, "attached")
    return deliberation


@transaction.atomic
def remove(deliberation: Deliberation, actor: User | None) -> None:
    """With all that was said in it. Once the vote is open, it is part of the record."""
    lock_vote(deliberation.election, Act.EDIT)
    log(deliberation, actor, "removed")
    news.course_changed(deliberation)
    lock(deliberation).delete()


@transaction.atomic
def change_settings(deliberation: Deliberation, actor: User | None, **settings: Any) -> None:
    deliberation = lock_unfinished(deliberation)
    contest = settings.get("contest", deliberation.contest)
    if contest != deliberation.contest and is_subject_fixed(deliberation):
        raise InputError(_("The discussion has started, so its subject cannot be changed."))
    save_fields(deliberation, **settings)
    if {"room_links", "video_link"} & set(settings) and (stage := deliberation.current_stage()):
        hand_out_links(stage)
    log(deliberation, actor, "changed")
    news.course_changed(deliberation)


def is_subject_fixed(deliberation: Deliberation) -> bool:
    return deliberation.contest_id is not None and deliberation.phase == deliberation.Phase.RUNNING


@transaction.atomic
def allow_join_link(deliberation: Deliberation, actor: User | None, allowed: bool) -> None:
    """A link that was ended never works again. Those who came in by it stay."""
    deliberation = lock_unfinished(deliberation)
    if allowed == bool(deliberation.join_token):
        return
    deliberation.join_token = secrets.token_hex(12) if allowed else ""
    deliberation.save(update_fields=["join_token"])
    log(deliberation, actor, "link_made" if allowed else "link_ended")


@transaction.atomic
def add_stage(deliberation: Deliberation, actor: User | None, seen: int, **fields: Any) -> None:
    """`seen` is the number of stages that the form saw, so sending it twice adds one."""
    deliberation = lock_unfinished(deliberation)
    stages, new = list(deliberation.stages.all()), Stage(deliberation=deliberation, **fields)
    if len(stages) != seen and deliberation.stages.filter(**fields).exists():
        return
    _arrange([*stages, new])
    log(deliberation, actor, "stage_added", stage=str(new))


@transaction.atomic
def change_stage(stage: Stage, actor: User | None, **fields: Any) -> None:
    """A stage that is under way keeps its length: `course.extend` gives it more."""
    deliberation = lock_unfinished(stage.deliberation)
    stage = unfinished(stage)
    if stage.is_current:
        fields.pop("minutes", None)
    Stage.objects.filter(pk=stage.pk).update(**fields)
    log(deliberation, actor, "stage_changed", stage=str(stage))
    agenda_changed(stage)


@transaction.atomic
def move_earlier(stage: Stage, actor: User | None, seen_position: int) -> None:
    deliberation = lock_unfinished(stage.deliberation)
    stages = list(deliberation.stages.all())
    if stage not in stages[1:] or stages[at := stages.index(stage)].position != seen_position:
        return
    stages[at - 1], stages[at] = stages[at], stages[at - 1]
    _arrange(stages)
    log(deliberation, actor, "stage_moved", stage=str(stage))


@transaction.atomic
def remove_stage(stage: Stage, actor: User | None) -> None:
    deliberation = lock_unfinished(stage.deliberation)
    if unfinished(stage).is_current:
        raise InputError(_("This step has started, so it cannot be removed."))
    Stage.objects.filter(pk=stage.pk).delete()
    _arrange(list(deliberation.stages.all()))
    log(deliberation, actor, "stage_removed", stage=str(stage))


def unfinished(stage: Stage) -> Stage:
    """The stage as it is now."""
    fresh = Stage.objects.filter(pk=stage.pk).exclude(state=Stage.State.DONE).first()
    if fresh is None:
        raise InputError(_("This step is over, so it cannot be changed."))
    return fresh


def agenda_changed(stage: Stage) -> None:
    if stage.is_current:
        news.course_changed(stage.deliberation)


def _arrange(stages: list[Stage]) -> None:
    """Save the stages in their order, but with the polls at either end."""
    kinds = [stage.kind for stage in stages]
    if len(stages) > MAX_STAGES:
        raise InputError(_("A discussion can have at most %(most)s steps."), most=MAX_STAGES)
    if any(kinds.count(poll) > 1 for poll in _PLACES):
        raise InputError(_("A discussion can have only one opening poll and one closing poll."))
    if all(stage.is_poll for stage in stages):
        raise InputError(_("A discussion needs at least one step in which people talk."))
    stages = sorted(stages, key=lambda stage: _PLACES.get(stage.kind, 0))
    waits = [stage.state == Stage.State.WAITING for stage in stages]
    if waits != sorted(waits):
        raise InputError(_("A step cannot come before one that has already started."))
    for position, stage in enumerate(stages):
        stage.position = position
        stage.save(update_fields=["position"] if stage.pk else None)


def _main_contest(election: Election) -> Contest | None:
    contests = election.contests.all()
    return min(contests, key=lambda part: (part.is_motion, bool(part.district)), default=None)
