"""Entering papers. Each change holds the vote's lock, so the numbers cannot be raced past."""

from collections.abc import Sequence
from secrets import SystemRandom

from django.db import transaction
from django.db.models import F

from elections.actions.locking import lock
from elections.models import Election, Paper, PaperBatch
from elections.paper.entries import Entry, fingerprint_of
from elections.paper.layout import Layout
from elections.paper.room import require_open_to_papers, require_room
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe(
    {
        "paper.batch_started": _("Started typing in the pile of papers “%(batch)s”."),
        "paper.batch_uploaded": _("Uploaded the pile “%(batch)s”. Papers: %(papers)s"),
        "paper.batch_withdrawn": _("Withdrew the pile “%(batch)s”. Papers: %(papers)s"),
    }
)


class SameFileError(InputError):
    """The papers of a file match those of an earlier one."""


@transaction.atomic
def start_batch(election: Election, actor: User, key: str, name: str, district: str) -> PaperBatch:
    election = lock(election)
    require_open_to_papers(election)
    batch, is_new = election.paper_batches.get_or_create(
        key=key, defaults={"name": name, "district": district, "entered_by": actor}
    )
    if is_new:
        record(election.organisation, actor, "paper.batch_started", election, batch=name)
    elif (batch.name, batch.district) != (name, district):
        raise InputError(_("This form has been used before. Please fill it in again."))
    return batch


@transaction.atomic
def enter_paper(layout: Layout, batch: PaperBatch, key: str, entry: Entry) -> bool:
    """False if the paper was there already: the form was sent twice. Writes no audit entry."""
    _lock_for(batch)
    if earlier := batch.papers.filter(key=key).first():
        if earlier.marks == entry.marks:
            return False
        raise InputError(
            _("This form was used for another paper. If this is a new paper, enter it again.")
        )
    Paper.objects.create(key=key, batch=batch, district=entry.district, marks=entry.marks)
    _tally(batch, 1, entry.marks is None)
    require_room(layout, {entry.district})
    return True


@transaction.atomic
def take_back_paper(batch: PaperBatch, key: str) -> bool:
    """Only the page that entered a paper knows its key. False if it is gone already."""
    _lock_for(batch)
    paper = batch.papers.filter(key=key).first()
    if paper is None:
        return False
    _tally(batch, -1, paper.marks is None)
    paper.delete()
    return True


@transaction.atomic
def enter_file(
    layout: Layout,
    actor: User,
    key: str,
    name: str,
    entries: Sequence[Entry],
    *,
    even_if_same: bool = False,
) -> PaperBatch:
    """All of a file's papers or none. The same form sent again enters no more."""
    election = lock(layout.election)
    require_open_to_papers(election)
    if earlier := election.paper_batches.filter(key=key).first():
        if earlier.withdrawn:
            raise InputError(_("That pile was withdrawn. To enter it again, upload its file."))
        return earlier
    fingerprint = fingerprint_of(election, entries)
    twin = election.paper_batches.filter(fingerprint=fingerprint).first()
    batch = election.paper_batches.create(
        key=key,
        name=name,
        entered_by=actor,
        uploaded=True,
        fingerprint=fingerprint,
        entered=len(entries),
        spoilt=sum(entry.marks is None for entry in entries),
    )
    papers = [Paper(batch=batch, district=e.district, marks=e.marks) for e in entries]
    SystemRandom().shuffle(papers)
    Paper.objects.bulk_create(papers, batch_size=1000)
    # Room first: then every wrong guess at what someone else uploaded leaves a logged batch.
    require_room(layout, {entry.district for entry in entries})
    if twin and not even_if_same:
        raise SameFileError(_("The pile “%(batch)s” holds the same papers."), batch=twin.name)
    record(
        election.organisation,
        actor,
        "paper.batch_uploaded",
        election,
        batch=name,
        papers=batch.entered,
    )
    return batch


@transaction.atomic
def withdraw_batch(batch: PaperBatch, actor: User) -> None:
    election = lock(batch.election)
    require_open_to_papers(election)
    batch.refresh_from_db()
    if batch.withdrawn:
        return
    batch.papers.all().delete()
    batch.withdrawn, batch.fingerprint = True, ""
    batch.save()
    record(
        election.organisation,
        actor,
        "paper.batch_withdrawn",
        election,
        batch=batch.name,
        papers=batch.entered,
    )


def _lock_for(batch: PaperBatch) -> None:
    election = lock(batch.election)
    require_open_to_papers(election)
    if election.paper_batches.filter(pk=batch.pk, withdrawn=True).exists():
        raise InputError(_("This pile has been withdrawn. Start a new one."))


def _tally(batch: PaperBatch, change: int, is_spoilt: bool) -> None:
    PaperBatch.objects.filter(pk=batch.pk).update(
        entered=F("entered") + change, spoilt=F("spoilt") + change * is_spoilt
    )
