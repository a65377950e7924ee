"""A member's approvals. They have no audit entry, since organisers read that log."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils import timezone

from elections.models import Approval, SeriesMember, SeriesRound
from elections.series.actions.locking import lock
from foundation.messages import InputError, _

TOO_LATE = _("Voting closed or changed before your answer arrived, so it was not saved.")


@transaction.atomic
def answer(member: SeriesMember, approved: Mapping[int, Collection[int]]) -> None:
    """Save the options approved in each round, by primary key. None at all sits a round out."""
    series = lock(member.series)
    if not series.members.filter(pk=member.pk, secret=member.secret, has_left=False).exists():
        raise InputError(_("You have left this series. The organiser can bring you back."))
    rounds = series.rounds.filter(state=SeriesRound.State.OPEN, pk__in=approved)
    rounds = rounds.prefetch_related("options")
    if len(rounds) != len(approved) or (series.closes_at and series.closes_at <= timezone.now()):
        raise InputError(TOO_LATE)
    for round in rounds:
        if not set(approved[round.pk]) <= {option.pk for option in round.options.all()}:
            raise InputError(_("That option is not on offer in this round."))
    Approval.objects.bulk_create(
        (Approval(round=r, member=member, options=sorted(set(approved[r.pk]))) for r in rounds),
        update_conflicts=True,
        unique_fields=["round", "member"],
        update_fields=["options", "by_model"],
    )
