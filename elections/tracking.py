"""Finding a voter's ballot in the published records themselves."""

import zipfile
from dataclasses import dataclass

from elections import downloads
from elections.engine.record.ballots import find_ballot
from elections.engine.record.making import tracker_in
from elections.models import Contest, Election
from elections.receipts import tracker_of


@dataclass(frozen=True)
class Part:
    contest: Contest
    tracker: str
    has_record: bool
    choices: list[tuple[str, int]]
    """Titles and points, as the record has them. None at all if the tracker is not in it."""


def find_in_records(election: Election, receipt: str) -> list[Part] | None:
    """None for a receipt that is not in the box, so a stranger cannot have large files read."""
    key = tracker_of(receipt)
    ballot = election.ballots.filter(tracker=key).first()
    if ballot is None:
        return None
    contests = list(election.contests.all())
    trackers = "derived" if len(contests) > 1 else "key"
    return [
        _part(contest, tracker_in({"trackers": trackers, "contest": {"id": contest.pk}}, key))
        for contest in contests
        if ballot.marks.get(str(contest.pk))
    ]


def _part(contest: Contest, tracker: str) -> Part:
    record = downloads.find(contest, downloads.RECORD)
    if record is None:
        return Part(contest, tracker, False, [])
    with zipfile.ZipFile(record.path) as archive, archive.open("ballots.pb") as ballots:
        marks = find_ballot(ballots, tracker) or {}
    titles = {option.key: option.shown("title") for option in contest.options.all()}
    return Part(contest, tracker, True, [(titles[key], points) for key, points in marks.items()])
