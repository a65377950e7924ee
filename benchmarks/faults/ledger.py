"""What people were told is saved, and whether the database agrees."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from deliberation.models import Message
from elections.models import Ballot, Election, Voter
from elections.receipts import tracker_of
from foundation.files.models import StoredFile
from foundation.jobs.models import Job
from studies.models import PageRecord

BALLOT, MARK, MESSAGE, ANSWER = "ballot", "voter's mark", "message", "answer"


class Record(NamedTuple):
    kind: str
    owner: str
    content: str


class Span(NamedTuple):
    """From the first attempt to the acknowledgement. It was saved at some moment in between."""

    start: float
    end: float


NOT_YET = Span(inf, inf)


@dataclass
class Ledger:
    acknowledged: dict[Record, Span] = field(default_factory=dict)

    def note_ballot(self, person: int, receipt: str, choices: tuple[str, ...], span: Span) -> None:
        self.acknowledged[Record(BALLOT, tracker_of(receipt), " ".join(choices))] = span
        self.acknowledged[Record(MARK, f"Resident {person}", "")] = span

    def count(self) -> Counter[str]:
        return Counter(record.kind for record in self.acknowledged)

    def faults(self) -> list[str]:
        """Nobody gives up while a run lasts, so nothing may be stored but not acknowledged."""
        stored = stored_records()
        found = Counter(f"{it.kind} lost" for it in self.acknowledged if it not in stored)
        for record, times in stored.items():
            if record not in self.acknowledged:
                found[f"{record.kind} never acknowledged"] += 1
            elif times > 1:
                found[f"{record.kind} doubled"] += 1
        return [f"{fault}: {number}" for fault, number in sorted(found.items())]

    def rewind(self, backup: Span, restore: Span) -> int:
        """Strike out what the restore had to undo, and what it did undo of what it might."""
        stored, before = stored_records(), self.count()
        for record, span in list(self.acknowledged.items()):
            must_go = backup.end < span.start and span.end < restore.start
            may_go = backup.start < span.end and span.start < restore.end
            if must_go or (may_go and record not in stored):
                del self.acknowledged[record]
        undone = before - self.count()
        return undone.total() - undone[MARK]


@transaction.atomic
def stored_records() -> Counter[Record]:
    return Counter(_stored())


def _stored() -> Iterator[Record]:
    for tracker, marks in Ballot.objects.values_list("tracker", "marks"):
        choices = sorted(key for part in marks.values() for key in part)
        yield Record(BALLOT, tracker, " ".join(choices))
    for name in Voter.objects.filter(has_voted=True).values_list("name", flat=True):
        yield Record(MARK, name, "")
    for author, text in Message.objects.values_list("author__name", "text"):
        yield Record(MESSAGE, author, text)
    for page, values in answered_pages().values_list("page", "values"):
        yield Record(ANSWER, page, " ".join(values.values()))


def answered_pages() -> QuerySet[PageRecord]:
    return PageRecord.objects.exclude(done_at=None).exclude(page="consent")


def faults_in_the_box() -> list[str]:
    marked, ballots = Voter.objects.filter(has_voted=True).count(), Ballot.objects.count()
    return [] if marked == ballots else [f"{marked} voters marked for {ballots} ballots"]


def faults_in_jobs() -> list[str]:
    faults = []
    for job in Job.objects.all():
        if not job.finished:
            faults.append(f"job left {job.state}: {job.title}")
        elif job.failed and not job.error:
            faults.append(f"job failed with no reason: {job.title}")
    for file in StoredFile.objects.all():
        if not file.path.exists():
            faults.append(f"file lost: {file.name}")
        elif hashlib.sha256(file.path.read_bytes()).hexdigest() != file.sha256:
            faults.append(f"file damaged: {file.name}")
    return faults


def faults_in_the_count(ledger: Ledger, election: Election) -> list[str]:
    """Against a tally of what the voters themselves ticked."""
    result = election.contests.get().results.filter(official=True).first()
    if result is None:
        return ["the vote was not counted"]
    ballots = [it.content.split() for it in ledger.acknowledged if it.kind == BALLOT]
    tally = Counter(key for choices in ballots for key in choices)
    agrees = result.voters == len(ballots) and Counter(result.votes) == tally
    return [] if agrees else ["the result differs from the acknowledged ballots"]
