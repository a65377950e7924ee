"""Casting and replacing a ballot. Nothing here writes a time, an audit entry or a session."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from elections.actions.locking import REFUSALS
from elections.demographics import count_head
from elections.models import Act, Ballot, Election, Phase, Voter
from elections.models.phases import phases_allowing
from elections.receipts import binding_of, tracker_of
from foundation.compiled import Given, Update, insert
from foundation.database import side_by_side
from foundation.messages import InputError, _

type Marks = Mapping[str, Mapping[str, int]]

GIVEN_PAPER = _(
    "You were given a paper ballot, so this online ballot was not cast. "
    "If that was not you, tell the organisers."
)
NOTHING_TO_REPLACE = _(
    "The ballot that you wanted to change has been changed already. "
    "To change it again, start again with your newest receipt."
)


_OPEN = Update(lambda: Voter.objects.filter(pk=Given("pk"), has_opened=False), has_opened=True)
_USE_UP_ON_PAPER = Update(lambda: _yet_to_vote(), has_voted=True, on_paper=True)
_USE_UP_ONLINE = Update(
    lambda: _yet_to_vote().filter(election__in=_taking_ballots(Given("vote"), Given("now"))),
    has_voted=True,
    on_paper=False,
)


def note_opened(voter: Voter) -> None:
    if not voter.has_opened:
        _OPEN(pk=voter.pk)


@side_by_side()
def cast_ballot(
    voter: Voter,
    receipt: str,
    marks: Marks,
    replaces: str = "",
    about: Mapping[str, str] | None = None,
) -> bool:
    """Put the ballot in the box. False if it was there already: the form was sent twice.

    `replaces` is the receipt of this voter's earlier ballot. A receipt that has left the box
    never returns, as casting with it needs an unused voter or the ballot that it replaced.

    Casts overlap each other but no other transaction, so the vote cannot close during one.
    `voter.election` may be out of date: it gives only settings that the opening froze.
    """
    tracker = tracker_of(receipt)
    try:
        if replaces:
            _take_out(voter, replaces)
        else:
            _take_turn(voter, about or {})
    except InputError:
        # Only now: the same form may have been on its way in while this one waited for the row.
        twin = Ballot.objects.filter(election=voter.election_id, tracker=tracker)
        if twin.exclude(election__phase=Phase.ANNULLED).exists():
            return False
        raise
    binding = binding_of(receipt, voter.key) if voter.election.allows_replacing else ""
    insert(Ballot(tracker=tracker, election_id=voter.election_id, marks=marks, binding=binding))
    return True


def use_up(voter: Voter, on_paper: bool = False) -> bool:
    """One conditional update: of any number of racing requests, one alone changes the row.

    Online, it also changes nothing unless the vote takes ballots.
    """
    if on_paper:
        return bool(_USE_UP_ON_PAPER(pk=voter.pk, issue=voter.issue))
    vote, now = voter.election_id, timezone.now()
    return bool(_USE_UP_ONLINE(pk=voter.pk, issue=voter.issue, vote=vote, now=now))


def own_ballot(voter: Voter, receipt: str) -> QuerySet[Ballot]:
    """The ballot with this receipt, if this voter cast it and it can still be replaced."""
    return Ballot.objects.filter(
        election=voter.election_id,
        tracker=tracker_of(receipt),
        binding=binding_of(receipt, voter.key),
    )


def _take_turn(voter: Voter, about: Mapping[str, str]) -> None:
    if not use_up(voter):
        _refuse_if_closed(voter)
        _refuse_if_revoked(voter)
        if Voter.objects.filter(pk=voter.pk, on_paper=True).exists():
            raise InputError(GIVEN_PAPER)
        raise InputError(_("You have already voted, so this ballot was not cast."))
    if voter.election.asks_demographics:
        count_head(voter.election, about)


def _take_out(voter: Voter, receipt: str) -> None:
    _refuse_if_closed(voter)
    _refuse_if_revoked(voter)
    deleted, _by_model = own_ballot(voter, receipt).delete()
    if not deleted:
        raise InputError(NOTHING_TO_REPLACE)


def _still_entitled(pk: int | Given, issue: int | Given) -> QuerySet[Voter]:
    """Matches nothing if the voter was revoked, given a new code or corrected since being read."""
    return Voter.objects.filter(pk=pk, issue=issue, revoked=False)


def _yet_to_vote() -> QuerySet[Voter]:
    return _still_entitled(Given("pk"), Given("issue")).filter(has_voted=False)


def _taking_ballots(vote: int | Given, now: datetime | Given) -> QuerySet[Election]:
    """`Election.takes_ballots`, asked of the database. A rehearsal may also be gone."""
    in_time = Q(closes_at=None) | Q(closes_at__gt=now)
    return Election.objects.filter(in_time, pk=vote, phase__in=phases_allowing(Act.CAST))


def _refuse_if_closed(voter: Voter) -> None:
    if not _taking_ballots(voter.election_id, timezone.now()).exists():
        raise InputError(REFUSALS[Act.CAST])


def _refuse_if_revoked(voter: Voter) -> None:
    if not _still_entitled(voter.pk, voter.issue).exists():
        raise InputError(_("Your code or link was cancelled. Ask the organisers for a new one."))
