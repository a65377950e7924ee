"""When voting ends, forget whatever could still join a ballot to its voter."""

from django.db.models import F

from elections.actions.counting import shuffle_ballots
from elections.actions.scrubbing import scrub_the_boxes
from elections.models import Election
from foundation.database import forget_history
from foundation.jobs.actions import Progress, start_job
from foundation.messages import _


def seal_the_box(election: Election) -> None:
    """Call with the election locked."""
    election.ballots.exclude(binding="").update(binding="")
    # PostgreSQL stamps a row with its last transaction, which also stamped one voter's row.
    election.head_counts.update(people=F("people"))


def start_shuffle(election: Election) -> None:
    """For a vote whose count, which shuffles first, does not start at once."""
    start_job(election.organisation, shuffle, _("Mixing the ballots"), election_id=election.pk)


def shuffle(progress: Progress, election_id: int) -> None:
    for election in Election.objects.filter(pk=election_id):
        shuffle_ballots(election)
        forget_history()
        scrub_the_boxes()
    progress(1, 1)
