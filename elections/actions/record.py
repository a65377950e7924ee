"""Making a vote's public records and exports, as jobs. A file is offered only once it is whole."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils.translation import gettext_lazy

from elections import downloads
from elections.actions.locking import lock
from elections.counted import facts_of, gather, official_results, tracked_rows
from elections.engine.exports import NAMES, PABULIB, write_export
from elections.engine.record.archive import write_archive
from elections.engine.record.making import members_of
from elections.models import Act, Election, Publication, Result
from elections.models.phases import phases_allowing
from elections.queries import is_counted
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.messages import InputError, _

describe(
    {
        "vote.files_asked_for": gettext_lazy("Asked for the files of “%(subject)s”."),
        "vote.place_changed": gettext_lazy("Changed where the files say “%(subject)s” was held."),
        "vote.record_made": gettext_lazy(
            "Made the public record of “%(contest)s”, with the fingerprint %(digest)s."
        ),
    }
)


def start_record(election: Election) -> None:
    """Call inside the transaction that publishes."""
    _start(election, "record_job", make_records, _("Making the public record"), Queue.DEFAULT)
    _start_exports(election)


@transaction.atomic
def ask_for_files(election: Election, actor: User) -> None:
    """Make whichever are missing. Harmless when done twice."""
    election = lock(election, Act.SEE_TOTALS)
    if not is_counted(election):
        raise InputError(_("The files can be made once the ballots have been counted."))
    record(election.organisation, actor, "vote.files_asked_for", election)
    if election.has_public_totals:
        start_record(election)
    else:
        _start_exports(election)


@transaction.atomic
def set_place(election: Election, actor: User, country: str, unit: str, instance: str) -> None:
    """A record that has been made keeps its bytes, and so the place that it named."""
    election = lock(election)
    place = {"country": country, "unit": unit, "instance": instance}
    Publication.objects.update_or_create(election=election, defaults=place)
    record(election.organisation, actor, "vote.place_changed", election)
    if downloads.by_contest(election):
        for contest in election.contests.all():
            downloads.discard_one(contest, PABULIB)
        _start_exports(election)


def _start_exports(election: Election) -> None:
    _start(election, "export_job", make_exports, _("Making the files"), Queue.BULK)


def _start(
    election: Election, field: str, work: Callable[..., None], title: str, queue: Queue
) -> None:
    publication, _created = Publication.objects.get_or_create(election=election)
    last = getattr(publication, field)
    if last is None or last.state not in last.WAITING:
        job = start_job(election.organisation, work, title, queue, election_id=election.pk)
        Publication.objects.filter(pk=publication.pk).update(**{field: job})


def make_records(progress: Progress, election_id: int) -> None:
    for election in Election.objects.filter(pk=election_id):
        results = list(official_results(election)) if election.has_public_totals else []
        for done, result in enumerate(results):
            progress(done, len(results))
            if not downloads.find(result.contest, downloads.RECORD):
                make_record(result)


def make_record(result: Result) -> None:
    contest, counted = result.contest, gather(result)
    election = contest.election
    rows = None if election.uploaded else tracked_rows(contest, counted.settings)
    members = members_of(facts_of(result, counted.settings), counted.profile, counted.count, rows)
    write = partial(write_archive, members=members)
    downloads.store(contest, downloads.RECORD, write, result.voters)
    if _still_stands(result) and (file := downloads.find(contest, downloads.RECORD)):
        details = {"contest": str(contest), "digest": file.sha256}
        record(election.organisation, None, "vote.record_made", election, **details)


def make_exports(progress: Progress, election_id: int) -> None:
    for election in Election.objects.filter(pk=election_id):
        results = list(official_results(election)) if election.has_totals else []
        stored = downloads.by_contest(election)
        for done, result in enumerate(results):
            missing = [name for name in NAMES if name not in stored.get(result.contest_id, {})]
            if not missing:
                continue
            counted = gather(result)
            for name in missing:
                progress(done * len(NAMES) + NAMES.index(name), len(results) * len(NAMES))
                by_option = name.startswith(("results", "options"))
                rows = len(result.votes) if by_option else result.voters
                downloads.store(result.contest, name, partial(write_export, name, counted), rows)
                if not _still_stands(result):
                    return


def _still_stands(result: Result) -> bool:
    """The vote may have been annulled, deleted or counted another way while a file was written."""
    with_totals = phases_allowing(Act.SEE_TOTALS)
    if Result.objects.filter(pk=result.pk, contest__election__phase__in=with_totals).exists():
        return True
    downloads.discard(result.contest.election)
    return False
