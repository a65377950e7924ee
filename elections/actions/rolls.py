"""Uploading a roll: read it, show the doubts, then store all of it or none."""

import hashlib
import json
from collections.abc import Collection, Iterator
from itertools import batched

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from elections import stored_messages
from elections.actions.codes import refuse
from elections.actions.locking import lock
from elections.electorate import passing_files
from elections.electorate.districts import home_districts
from elections.electorate.previews import keep_doubts
from elections.electorate.rows import CHUNK, in_chunks, insert_voters
from elections.electorate.screening import Fate, Finding, screen
from elections.electorate.ways import STILL_STORING, is_storing, why_no_roll
from elections.engine.rolls import Roll, UnclearDatesError, read_roll
from elections.engine.rolls.traits import offered_traits, trait_reader
from elections.models import Act, Election, RollUpload, Voter, WaysIn
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.messages import InputError, _
from foundation.tables import plain_words

State = RollUpload.State

describe(
    {
        "vote.roll_added": gettext_lazy("Added people (%(number)s) to the roll of “%(subject)s”."),
        "vote.roll_removed": gettext_lazy(
            "Took people (%(number)s) off the roll of “%(subject)s”."
        ),
    }
)


def start_reading(election: Election, filename: str, data: bytes) -> RollUpload:
    upload = RollUpload(election=election, filename=filename)
    refuse(why_no_roll(election))
    passing_files.keep_sealed(election, f"{upload.key}/upload", data)
    with transaction.atomic():
        lock(election, Act.MAKE_CODES)
        _read_again(upload)
    return upload


@transaction.atomic
def choose_date_order(upload: RollUpload, order: str) -> None:
    upload = _held(upload)
    if upload.state == State.ASKING:
        upload.date_order = order
        _read_again(upload)


@transaction.atomic
def start_storing(
    upload: RollUpload, actor: User, with_unsure: bool, traits: Collection[str] = ()
) -> bool:
    """False if the vote has changed since the preview, which is then made again.

    `traits` names the further columns to keep.
    """
    upload = _held(upload)
    election = upload.election
    if upload.state != State.PREVIEW:
        return True
    refuse(why_no_roll(election))
    if is_storing(election):
        raise InputError(STILL_STORING)
    if upload.basis != _basis(election):
        _read_again(upload)
        return False
    upload.state = State.STORING
    upload.preview["kept"] = [name for name in upload.preview.get("traits", ()) if name in traits]
    upload.job = start_job(
        election.organisation,
        store_roll,
        gettext("Adding people to the roll"),
        Queue.BULK,
        key=upload.key,
        actor_id=actor.pk,
        with_unsure=with_unsure,
    )
    upload.save()
    return True


@transaction.atomic
def drop_upload(upload: RollUpload, actor: User) -> None:
    """Give up an upload or, in a draft, take its people off the roll."""
    upload = _held(upload)
    election = upload.election
    if upload.state == State.STORED:
        lock(election, Act.EDIT)
        record(election.organisation, actor, "vote.roll_removed", election, number=upload.added)
    RollUpload.objects.filter(pk=upload.pk).update(state=State.DROPPED)
    passing_files.discard(election, f"{upload.key}/")


def preview_roll(progress: Progress, key: str) -> None:
    reading = RollUpload.objects.filter(key=key, state=State.READING)
    if (upload := reading.first()) is None:
        return
    basis = _basis(upload.election)
    try:
        roll = _read(upload)
    except UnclearDatesError as doubt:
        question = stored_messages.to_json(doubt.cause)
        # The date is somebody's birthday, and so is not kept.
        question["values"]["date"] = "".join(
            "#" if letter.isalnum() else letter for letter in question["values"]["date"]
        )
        reading.update(state=State.ASKING, preview={"question": question, "line": doubt.line})
        return
    headings = roll.table.header.cells
    preview = {
        "counts": keep_doubts(upload, _screened(upload, roll, progress)),
        "read": {part: headings[at][:80] for part, at in roll.columns.items()},
        "unread": [h[:80] for at, h in enumerate(headings[:99]) if at not in roll.columns.values()],
        "traits": offered_traits(roll),
        "notes": [stored_messages.to_json(note) for note in roll.table.notes],
    }
    reading.update(state=State.PREVIEW, preview=preview, basis=basis)


def store_roll(progress: Progress, key: str, actor_id: int, with_unsure: bool) -> None:
    """The rows go in a thousand at a time, hidden until one last update shows them all."""
    storing = RollUpload.objects.filter(key=key, state=State.STORING)
    if (upload := storing.first()) is None:
        return
    election, added = upload.election, 0
    unfinished = election.roll_uploads.filter(state__in=RollUpload.HIDDEN)
    for leftovers in in_chunks(Voter.with_unfinished.filter(roll__in=unfinished)):
        leftovers.delete()
    fates = {Fate.NEW, Fate.NOTED, *([Fate.UNSURE] if with_unsure else [])}
    roll = _read(upload)
    traits_of = trait_reader(roll, upload.preview.get("kept", ()), timezone.localdate())
    findings = (f for f in _screened(upload, roll, progress) if f.fate in fates)
    for rows in batched((_row(f, traits_of(f.person)) for f in findings), CHUNK):
        with transaction.atomic():
            if not storing.exists():
                return
            insert_voters(rows, election_id=election.pk, roll_id=upload.pk, source="roll")
        added += len(rows)
    with transaction.atomic():
        election = lock(election, Act.MAKE_CODES)
        refuse(why_no_roll(election))
        if upload.basis != _basis(election):
            raise InputError(_("The vote changed meanwhile, so nobody was added. Upload it again."))
        if storing.update(state=State.STORED, added=added):
            actor = User.objects.filter(pk=actor_id).first()
            record(election.organisation, actor, "vote.roll_added", election, number=added)
        passing_files.discard(election, f"{key}/")


def clear_dropped() -> None:
    """A chore: give up uploads that failed or were left, and delete a few of their rows."""
    left = Q(made_at__lt=timezone.now() - passing_files.KEPT_FOR, job__state="done")
    waiting = RollUpload.objects.exclude(state__in=(State.STORED, State.DROPPED))
    for upload in waiting.filter(left | Q(job__state="failed")):
        if waiting.filter(pk=upload.pk, job=upload.job).update(state=State.DROPPED):
            passing_files.discard(upload.election, f"{upload.key}/")
    dropped = Voter.with_unfinished.filter(roll__in=RollUpload.objects.filter(state=State.DROPPED))
    if found := list(dropped.values_list("pk", flat=True)[: 5 * CHUNK]):
        Voter.with_unfinished.filter(pk__in=found).delete()


def _held(upload: RollUpload) -> RollUpload:
    return lock(upload.election, Act.MAKE_CODES).roll_uploads.get(pk=upload.pk)


def _read_again(upload: RollUpload) -> None:
    upload.state = State.READING
    upload.job = start_job(
        upload.election.organisation,
        preview_roll,
        gettext("Checking the file"),
        Queue.BULK,
        key=upload.key,
    )
    upload.save()


def _read(upload: RollUpload) -> Roll:
    return read_roll(
        passing_files.read_sealed(upload.election, f"{upload.key}/upload"),
        upload.filename,
        timezone.localdate(),
        date_order=upload.date_order,
        needs_numbers=WaysIn.of(upload.election).needs_numbers,
    )


def _screened(upload: RollUpload, roll: Roll, progress: Progress) -> Iterator[Finding]:
    for done, finding in enumerate(screen(upload.election, roll)):
        progress(done, len(roll))
        yield finding


def _basis(election: Election) -> str:
    ways = WaysIn.of(election)
    stored = list(election.roll_uploads.filter(state=State.STORED).values_list("pk"))
    facts = (ways.chosen, str(ways.match), home_districts(election), stored)
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _row(finding: Finding, traits: dict[str, str]) -> dict[str, str]:
    person, marks = finding.person, finding.marks
    return {
        "name": person.name,
        "plain_name": plain_words(person.name),
        "address": person.address,
        "email": person.email,
        "district": finding.district,
        "traits": json.dumps(traits) if traits else "{}",
        "identity_hash": marks.identity_hash,
        "birth_hash": marks.birth_hash,
        "email_hash": marks.email_hash,
        "name_hash": marks.name_hash,
    }
