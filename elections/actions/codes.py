"""Making and cancelling batches of codes that name nobody.

A batch's codes are worked out from a secret that is made with the form and never stored. So the
same form sent again (a double click, a download) gives the same codes and makes no new voters,
and once the organiser leaves the page nobody can get them back.
"""

import secrets
from itertools import batched

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy

from elections.actions.locking import lock
from elections.electorate import passing_files
from elections.electorate.rows import in_chunks, insert_voters
from elections.electorate.ways import why_no_loose_codes
from elections.models import Act, CodeBatch, Election, Voter
from elections.signals import codes_ending
from foundation.access.audit import describe, record
from foundation.access.codes import ALPHABET, GROUP_LENGTH, GROUPS, hash_code, keyed_hash
from foundation.access.models import User
from foundation.messages import InputError, Message

MAX_BATCH = 20_000

describe(
    {"vote.codes_revoked": gettext_lazy("Cancelled unused codes (%(number)s) of “%(subject)s”.")}
)


def new_batch_secret() -> str:
    return secrets.token_hex(32)


def batch_hash(election: Election, secret: str) -> str:
    return keyed_hash("code-batch", f"{election.key}:{secret}")


def make_codes(
    election: Election, actor: User, secret: str, size: int, district: str = ""
) -> list[str]:
    seed = f"{election.key}:{secret}"
    codes = [derived_code(seed, place) for place in range(size)]
    # Sorted, so that a row's place does not say which letter its code went out in.
    rows = [{"code_hash": code_hash} for code_hash in sorted(map(hash_code, codes))]
    with transaction.atomic():
        election = lock(election, Act.MAKE_CODES)
        refuse(why_no_loose_codes(election))
        batch, created = election.code_batches.get_or_create(
            secret_hash=batch_hash(election, secret), defaults={"size": size, "district": district}
        )
        if created:
            insert_voters(rows, election_id=election.pk, batch_id=batch.pk, district=district)
            record(election.organisation, actor, "vote.codes_made", election, number=size)
    # A form sent again with another number still gets the codes that were made, and only those.
    return codes[: batch.size] + [derived_code(seed, place) for place in range(size, batch.size)]


def revoke_batch(batch: CodeBatch, actor: User) -> None:
    """Cancel the unused codes. People on a roll keep their other ways in, and can get new codes."""
    unused = batch.voters.filter(has_voted=False, revoked=False)
    with transaction.atomic():
        election = lock(batch.election, Act.MAKE_CODES)
        if election.code_batches.filter(pk=batch.pk, revoked=False).update(revoked=True):
            number = unused.count()
            record(election.organisation, actor, "vote.codes_revoked", election, number=number)
        passing_files.discard(election, f"batch-{batch.pk}/")
    change = {"code_hash": "", "batch": None} if batch.for_roll else {"revoked": True}
    for chunk in in_chunks(unused):
        with transaction.atomic():
            codes_ending.send(Voter, election=election, voters=chunk)
            chunk.update(**change, issue=F("issue") + 1)


def refuse(reason: Message | None) -> None:
    if reason is not None:
        raise InputError(reason.template, line=None, **reason.values)


def derived_code(secret: str, place: int) -> str:
    number = int(keyed_hash("batch-code", f"{secret}:{place}"), 16)
    characters = []
    for _position in range(GROUPS * GROUP_LENGTH):
        number, digit = divmod(number, len(ALPHABET))
        characters.append(ALPHABET[digit])
    return "-".join(map("".join, batched(characters, GROUP_LENGTH)))
