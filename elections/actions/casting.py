"""Casting a ballot. Nothing here writes a time, an audit entry or a session."""

from collections.abc import Mapping

from django.db import transaction

from elections.actions.locking import REFUSALS, lock
from elections.models import Act, Ballot, Voter
from elections.receipts import tracker_of
from foundation.messages import InputError, _

type Marks = Mapping[str, Mapping[str, int]]


def note_opened(voter: Voter) -> None:
    Voter.objects.filter(pk=voter.pk, has_opened=False).update(has_opened=True)


@transaction.atomic
def cast_ballot(voter: Voter, receipt: str, marks: Marks) -> bool:
    """Put the ballot in the box. False if it was there already: the form was sent twice."""
    election = lock(voter.election)
    tracker = tracker_of(receipt)
    if election.ballots.filter(tracker=tracker).exists():
        return False
    if not election.takes_ballots:
        raise InputError(REFUSALS[Act.CAST])
    if not use_up(voter):
        raise InputError(_("This code has already been used to vote."))
    Ballot.objects.create(tracker=tracker, election=election, marks=marks)
    return True


def use_up(voter: Voter) -> bool:
    """One conditional update: of any number of racing requests, one alone changes the row."""
    return bool(Voter.objects.filter(pk=voter.pk, has_voted=False).update(has_voted=True))
