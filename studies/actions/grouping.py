"""Making groups out of the people in a waiting room."""

from itertools import batched

from django.db import transaction
from django.db.models import Max

from foundation.live.news import publish
from studies import groups
from studies.actions.locks import lock_study
from studies.models import Group, Participant


@transaction.atomic
def gather(participant: Participant, page: str, size: int, least: int) -> None:
    """Group those who wait with this person, in order of arrival and `size` at a time.

    The rest make one smaller group if there are `least` of them and this person is among them.
    """
    lock_study(participant.study_id)
    earlier = Group.objects.filter(version__study=participant.study_id, mode=participant.mode)
    for people in batched(groups.waiting_with(participant, page), size, strict=False):
        if len(people) == size or (len(people) >= least and participant in people):
            group = Group.objects.create(
                version=participant.version,
                mode=participant.mode,
                arm=participant.arm,
                page=page,
                number=(earlier.aggregate(last=Max("number"))["last"] or 0) + 1,
            )
            group.members.add(*people)
            publish(groups.topic(participant, page))


@transaction.atomic
def announce(participant: Participant, page: str) -> None:
    """Tell the others that somebody has come."""
    if participant.pages.filter(page=page, done_at=None).update(state={"is_here": True}):
        publish(groups.topic(participant, page))


@transaction.atomic
def step_out(participant: Participant) -> None:
    """The waiting page was closed. Opening it again gives back the same place in the queue."""
    for record in participant.pages.filter(done_at=None, state__has_key="is_here"):
        participant.pages.filter(pk=record.pk).update(state={})
        publish(groups.topic(participant, record.page))
