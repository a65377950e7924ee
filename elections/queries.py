"""Reads. None gives totals for a vote that has not closed."""

from collections import Counter

from django.db.models import QuerySet

from elections.engine.profile import Profile
from elections.models import Contest, Election, Result
from elections.receipts import tracker_of
from foundation.messages import InputError, _


def profile_of(contest: Contest) -> Profile:
    """A closed contest's options and ballots, whether they were cast here or uploaded.

    Someone who left this part of the ballot blank is not one of its voters.
    """
    if not contest.election.has_totals:
        raise InputError(_("Nobody can see the ballots before the vote closes."))
    options = tuple(option.for_engine() for option in contest.options.all())
    if contest.election.uploaded:
        return Profile(options, contest.imported.unpack())
    part = str(contest.pk)
    all_marks = contest.election.ballots.values_list("marks", flat=True).iterator(chunk_size=5000)
    tally = Counter(tuple(sorted(marks[part].items())) for marks in all_marks if marks.get(part))
    return Profile.of(options, map(dict, tally), list(tally.values()))


def is_counted(election: Election) -> bool:
    counted = Result.objects.filter(official=True, count_json__isnull=False)
    return not election.contests.exclude(results__in=counted).exists()


def is_in_the_box(election: Election, receipt: str) -> bool:
    return election.ballots.filter(tracker=tracker_of(receipt)).exists()


def public_elections() -> QuerySet[Election]:
    return Election.objects.public().select_related("organisation").prefetch_related("contests")
