"""A counted contest, gathered from the database for its record and its exports."""

from collections.abc import Iterator
from typing import cast

from django.db.models import QuerySet

from elections.commitment import instant, log_document, vote_document
from elections.engine.exports import Counted
from elections.engine.profile import Profile
from elections.engine.record.documents import Document
from elections.engine.record.making import Facts, tracker_in
from elections.engine.result import Count
from elections.models import Contest, Election, Result
from elections.place import place_of
from elections.verification import counted_document, turnout_document
from foundation.messages import InputError, _

_CHUNK = 5000


def official_results(election: Election) -> QuerySet[Result]:
    results = Result.objects.filter(contest__election=election, official=True)
    return results.select_related("contest__election__organisation").order_by("contest")


def settings_of(result: Result) -> Document:
    election = result.contest.election
    trackers = "derived" if election.contests.count() > 1 else "key"
    return {
        "vote": vote_document(election),
        "contest": counted_document(result),
        "place": place_of(election),
        "closed_at": instant(election.closes_at),
        "counted_by": f"CMAS {result.version}",
        "trackers": "none" if election.uploaded else trackers,
    }


def gather(result: Result) -> Counted:
    contest = result.contest
    options = tuple(option.for_engine() for option in contest.options.all())
    if contest.election.uploaded:
        profile = Profile(options, contest.imported.unpack())
    else:
        profile = Profile.of(options, (marks for _key, marks in _parts(contest)))
    if profile.digest() != result.digest:
        raise InputError(_("The ballots in the box are not the ones that were counted."))
    return Counted(settings_of(result), profile, cast(Count, result.count))


def facts_of(result: Result, settings: Document) -> Facts:
    election, second = result.contest.election, result.verification
    return Facts(
        settings=settings,
        opening=None if election.uploaded else election.commitment.text.encode(),
        turnout=None if election.uploaded else turnout_document(election),
        log=log_document(election),
        second_count={"by": second.by, "winners": second.winners, "agrees": second.agrees},
    )


def tracked_rows(contest: Contest, settings: Document) -> Iterator[tuple[str, dict[str, int]]]:
    """In the order of the published trackers. That of the keys would join one record to another."""
    shared: dict[tuple[str, int], tuple[str, int]] = {}
    rows = sorted(
        (tracker_in(settings, key), [shared.setdefault(mark, mark) for mark in marks.items()])
        for key, marks in _parts(contest)
    )
    return ((tracker, dict(marks)) for tracker, marks in rows)


def _parts(contest: Contest) -> Iterator[tuple[str, dict[str, int]]]:
    part = str(contest.pk)
    for key, marks in contest.election.ballots.values_list("tracker", "marks").iterator(_CHUNK):
        if marks.get(part):
            yield key, marks[part]
