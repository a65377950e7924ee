"""Declaring paper complete: the papers become ballots like any other, and the count starts."""

from dataclasses import asdict
from secrets import SystemRandom

from django.db import transaction

from elections.actions.counting import start_count
from elections.actions.locking import lock
from elections.actions.public_acts import announce, headlines
from elections.models import Act, Ballot, Election, Paper, PaperReturn
from elections.paper.numbers import Summary, is_complete, summary
from elections.paper.room import require_open_to_papers
from elections.receipts import new_receipt, tracker_of
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

headlines(
    {
        "paper_incomplete": _(
            "Some paper ballots are missing from the count. "
            "Handed out: %(struck_off)s. Entered: %(entered)s. Missing: %(missing)s."
        )
    }
)
describe(
    {
        "vote.paper_incomplete": _(
            "Let the count go ahead without every paper. Missing: %(missing)s. Reason: %(reason)s"
        ),
        "paper.completed": _(
            "Declared paper complete. Struck off: %(struck_off)s. "
            "Entered: %(entered)s. Spoilt: %(spoilt)s."
        ),
    }
)


@transaction.atomic
def complete_paper(election: Election, actor: User, seen: Summary, reason: str = "") -> None:
    """`seen` holds the numbers that the organiser agreed to. Harmless when done twice."""
    election = lock(election)
    if is_complete(election):
        return
    require_closed_to_voters(election)
    numbers = summary(election)
    if numbers != seen:
        raise InputError(_("The numbers changed while you were reading. Check them again."))
    if numbers.missing:
        if not reason.strip():
            raise InputError(_("Say why there are fewer papers than voters struck off."))
        announce(
            election,
            actor,
            "paper_incomplete",
            reason,
            struck_off=numbers.struck_off,
            entered=numbers.entered,
            missing=numbers.missing,
        )
    _empty_into_the_box(election)
    PaperReturn.objects.create(election=election, **asdict(numbers))
    record(election.organisation, actor, "paper.completed", election, **asdict(numbers))
    start_count(election)


def require_closed_to_voters(election: Election) -> None:
    require_open_to_papers(election)
    if not election.allows(Act.COUNT):
        raise InputError(_("Paper can only be declared complete after the vote closes."))


def _empty_into_the_box(election: Election) -> None:
    """The count then rewrites the whole box in random order, which mixes them with the rest."""
    papers = Paper.objects.filter(batch__election=election)
    ballots = [
        Ballot(tracker=tracker_of(new_receipt()), election=election, marks=marks)
        for marks in papers.filter(marks__isnull=False).values_list("marks", flat=True)
    ]
    SystemRandom().shuffle(ballots)
    Ballot.objects.bulk_create(ballots, batch_size=1000)
    papers.delete()
    election.paper_batches.update(fingerprint="")
