"""The stored files of a vote: its records and its exports."""

from collections.abc import Callable
from typing import BinaryIO

from django.utils.text import slugify

from elections.models import Contest, Election
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.files import actions as files
from foundation.files.models import StoredFile

RECORD = "record.zip"


def _folder(election: Election) -> str:
    return f"votes/{election.key}/published/"


def _label(contest: Contest, name: str) -> str:
    return f"{_folder(contest.election)}{contest.pk}/{name}"


def store(contest: Contest, name: str, write: Callable[[BinaryIO], object], rows: int) -> None:
    election = contest.election
    title = slugify(str(contest))[:60]
    words = ["rehearsal" * (election.is_rehearsal and "rehearsal" not in title), title, name]
    files.store(
        election.organisation,
        _label(contest, name),
        "-".join(filter(None, words)),
        write,
        permission=Permission.VIEW_RESULTS,
        keep=None,
        rows=rows,
    )


def find(contest: Contest, name: str) -> StoredFile | None:
    """Nothing for a vote without totals, such as one annulled after its files were made."""
    if not contest.election.has_totals:
        return None
    return files.find(contest.election.organisation, _label(contest, name))


def by_contest(election: Election) -> dict[int, dict[str, StoredFile]]:
    found: dict[int, dict[str, StoredFile]] = {}
    if election.has_totals:
        offered = files.offered(election.organisation)
        for file in offered.filter(label__startswith=_folder(election)):
            contest, name = file.label.split("/")[-2:]
            found.setdefault(int(contest), {})[name] = file
    return found


def discard(election: Election) -> None:
    files.discard(Organisation(pk=election.organisation_id), _folder(election))


def discard_one(contest: Contest, name: str) -> None:
    files.discard(contest.election.organisation, _label(contest, name))


def discard_when_void(instance: Election, **signal: object) -> None:
    """Receives `post_save` and `post_delete`; only the first says whether it was `created`."""
    if instance.is_annulled or "created" not in signal:
        discard(instance)
