"""Bringing in an election that was held elsewhere."""

import hashlib
from pathlib import PurePath

from django.db import transaction

from elections import downloads, stored_messages
from elections.actions.counting import start_count
from elections.actions.locking import lock
from elections.engine.comparing import other_methods
from elections.engine.formats import read_election
from elections.engine.method import Method
from elections.engine.source import ElectionFile
from elections.models import (
    Contest,
    Election,
    HomeBallots,
    ImportedBallots,
    Option,
    Phase,
    Publication,
    Upload,
)
from elections.place import stated_place
from elections.queries import profile_of
from foundation.access.audit import record
from foundation.access.models import Organisation, User
from foundation.jobs.actions import Progress, start_job
from foundation.messages import InputError, _


@transaction.atomic
def start_upload(
    organisation: Organisation, actor: User, key: str, filename: str, data: bytes, title: str = ""
) -> Upload:
    """The same form sent twice with the same file makes one upload."""
    key = hashlib.sha256(f"{organisation.pk}:{key}:".encode() + data).hexdigest()[:12]
    upload, created = Upload.objects.get_or_create(
        organisation=organisation,
        key=key,
        defaults={"uploader": actor, "filename": filename, "title": title, "data": data},
    )
    if created:
        upload.job = start_job(
            organisation, read_upload, _("Reading the file"), upload_id=upload.pk
        )
        upload.save(update_fields=["job"])
    return upload


def read_upload(progress: Progress, upload_id: int) -> None:
    upload = Upload.objects.filter(pk=upload_id).first()
    if upload is None or upload.data is None:
        return
    progress(0, 2)
    try:
        source = read_election(bytes(upload.data), upload.filename, with_homes=True)
        progress(1, 2)
        _store(upload, source)
    except Exception:
        Upload.objects.filter(pk=upload_id).update(data=None)
        raise
    progress(2, 2)


@transaction.atomic
def _store(upload: Upload, source: ElectionFile) -> None:
    if not Upload.objects.filter(pk=upload.pk, data__isnull=False).update(data=None):
        return
    budget = None if source.seats else source.budget
    method = source.method or Method("mes", source.seats, budget, threshold=1)
    election = Election.objects.create(
        organisation=upload.organisation,
        title=(upload.title or source.title or PurePath(upload.filename).stem)[:200],
        timezone=upload.organisation.timezone,
        currency=source.currency,
        phase=Phase.CLOSED,
        uploaded=True,
        # Not drawn afresh: uploading again must not give another lot.
        seed=method.ties.seed,
    )
    contest = Contest.objects.create(
        election=election,
        seats=method.seats,
        budget=method.budget,
        rule=method.rule,
        rule_options=method.to_json(),
        min_support=method.threshold,
    )
    Option.objects.bulk_create(
        Option(
            contest=contest,
            key=option.id,
            title=option.label,
            cost=option.cost,
            categories=list(option.categories),
            district=option.district,
        )
        for option in source.profile.options
    )
    official = source.official_winners
    ImportedBallots.objects.create(
        contest=contest,
        packed=ImportedBallots.pack(source.profile.ballots),
        has_points=source.profile.has_points,
        file_method=source.method and source.method.to_json(),
        method_note=source.method_note and stored_messages.to_json(source.method_note),
        official_winners=None if official is None else sorted(official),
    )
    HomeBallots.objects.bulk_create(
        HomeBallots(contest=contest, district=district, packed=HomeBallots.pack(ballots))
        for district, ballots in source.homes.items()
    )
    Publication.objects.create(election=election, **stated_place(source.meta))
    notes = [stored_messages.to_json(note) for note in source.notes]
    Upload.objects.filter(pk=upload.pk).update(election=election, notes=notes)
    record(upload.organisation, upload.uploader, "vote.uploaded", election, file=upload.filename)
    if contest.is_countable:
        start_count(election)


@transaction.atomic
def recount_upload(contest: Contest, actor: User, rule: str, seats: int | None = None) -> None:
    """Count an unpublished upload by another rule, or for the seats its file left out."""
    election = lock(contest.election)
    if not election.is_recountable:
        raise InputError(_("Only an upload that is not published can be counted another way."))
    contest = election.contests.get(pk=contest.pk)
    if (contest.rule, contest.seats) == (rule, seats) and not _has_failed(election):
        return
    stated = contest.imported.file_method
    if stated:
        # A completion, say, belongs to the file's rule alone; limits and tie order carry over.
        method = Method.from_json(stated)
        others = {other.rule: other for other in other_methods(profile_of(contest), method)}
        contest.rule_options = others.get(rule, method).to_json()
    contest.rule, contest.seats = rule, seats
    contest.save()
    contest.results.all().delete()
    downloads.discard(election)
    record(election.organisation, actor, "vote.recounted", election, rule=rule, seats=seats)
    start_count(election)


def _has_failed(election: Election) -> bool:
    return election.count_job is None or election.count_job.failed
