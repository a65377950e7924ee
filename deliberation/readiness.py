"""What a deliberation holds up, and what may spoil it."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.utils import timezone

from deliberation.models import Deliberation, Stage
from elections.electorate.ways import among_voters
from elections.models import Election
from foundation.messages import Message, _


def unfinished_discussion(election: Election) -> Iterator[Message]:
    """Opening freezes the ballot, which the discussion may still add to."""
    unfinished = Deliberation.objects.exclude(phase=Deliberation.Phase.FINISHED)
    if unfinished.filter(election=election).exists():
        yield Message(_("Finish the discussion, or remove it."))


def cautions(deliberation: Deliberation, waiting: Sequence[Stage]) -> Iterator[Message]:
    """None of these stops a facilitator."""
    election, contest = deliberation.election, deliberation.contest
    if election.missed_opening and election.is_editable:
        yield Message(
            _("The vote did not open on its date. After the discussion, open it or set a new date.")
        )
    if deliberation.phase == Deliberation.Phase.FINISHED:
        return
    if contest is None:
        yield Message(
            _("The discussion is about no part of the ballot. Choose one in its details.")
        )
    elif any(stage.is_poll for stage in waiting) and contest.options.count() < 2:
        yield Message(_("A poll is skipped unless there are two options or more by then."))
    if deliberation.mix_by_opinion and not deliberation.stages.filter(kind="opening_poll").exists():
        yield Message(_("There is no opening poll, so groups cannot be mixed by opinion."))
    if deliberation.phase != Deliberation.Phase.RUNNING and not deliberation.join_token:
        yield from among_voters(election)
    if election.opens_at:
        current = deliberation.current_stage()
        planned = current.ends_at if current else deliberation.starts_at
        left = timedelta(minutes=sum(stage.minutes or 0 for stage in waiting))
        if election.opens_at < max(planned or timezone.now(), timezone.now()) + left:
            yield Message(
                _("The vote’s opening date comes before the discussion can end. Set a later one.")
            )
