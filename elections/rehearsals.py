"""What a rehearsal copies from its draft, and whether the draft has changed since."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from elections.models import Election
from foundation.access.codes import hash_code

NOT_SETTINGS = {
    "key",
    "phase",
    "seed",
    "count_job",
    "created_at",
    "missed_opening",
    "opens_at",
    "rehearsal_of",
    "rehearsed_digest",
    "test_codes",
}
"""Every other column of a vote is a setting, so a new one is copied without being named."""


def settings_of(row: Model, *besides: str) -> dict[str, Any]:
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    return {f.attname: getattr(row, f.attname) for f in fields if f.name not in besides}


def digest_of(election: Election) -> str:
    """Equal for as long as a fresh rehearsal would be the same."""
    contests = [
        [
            settings_of(contest, "election"),
            [settings_of(option, "contest") for option in contest.options.all()],
        ]
        for contest in election.contests.prefetch_related("options")
    ]
    text = json.dumps([settings_of(election, *NOT_SETTINGS), contests], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Status:
    copy: Election | None
    was_rehearsed: bool
    """Some rehearsal got as far as publishing, even if it has been thrown away since."""
    has_changed: bool
    copy_is_outdated: bool


def status_of(election: Election) -> Status:
    copy = Election.objects.filter(rehearsal_of=election).select_related("organisation").first()
    rehearsed = election.rehearsed_digest
    now = digest_of(election) if copy or rehearsed else ""
    is_outdated = copy is not None and copy.rehearsed_digest != now
    return Status(copy, bool(rehearsed), bool(rehearsed) and rehearsed != now, is_outdated)


def codes_to_try(copy: Election) -> list[tuple[str, list[tuple[str, bool]]]]:
    """Each district's test codes, and whether each is spent."""
    unused = copy.voters.filter(has_voted=False, revoked=False)
    hashes = set(unused.values_list("code_hash", flat=True))
    return [
        (district, [(code, hash_code(code) not in hashes) for code in codes])
        for district, codes in copy.test_codes
    ]
