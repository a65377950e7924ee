"""Making one-time codes.

A batch's codes are worked out from a secret that is made with the form and never stored. So the
same form sent again (a double click, a download) gives the same codes and makes no new voters,
and once the organiser leaves the page nobody can get them back.
"""

import secrets
from itertools import batched

from django.db import transaction

from elections.actions.locking import lock
from elections.models import Act, CodeBatch, Election, Voter
from foundation.access.audit import record
from foundation.access.codes import ALPHABET, GROUP_LENGTH, GROUPS, hash_code, keyed_hash
from foundation.access.models import User

MAX_BATCH = 20_000


def new_batch_secret() -> str:
    return secrets.token_hex(32)


def make_codes(
    election: Election, actor: User, secret: str, size: int, district: str = ""
) -> list[str]:
    secret = f"{election.key}:{secret}"
    codes = [_code(secret, place) for place in range(size)]
    # Sorted, so that a row's place does not say which letter its code went out in.
    voters = [
        Voter(election=election, code_hash=h, district=district)
        for h in sorted(map(hash_code, codes))
    ]
    with transaction.atomic():
        election = lock(election, Act.MAKE_CODES)
        batch, created = CodeBatch.objects.get_or_create(
            election=election, secret_hash=keyed_hash("code-batch", secret), defaults={"size": size}
        )
        if created:
            Voter.objects.bulk_create(voters)
            record(election.organisation, actor, "vote.codes_made", election, number=size)
    # A form sent again with another number still gets the codes that were made, and only those.
    return codes[: batch.size] + [_code(secret, place) for place in range(size, batch.size)]


def _code(secret: str, place: int) -> str:
    number = int(keyed_hash("batch-code", f"{secret}:{place}"), 16)
    characters = []
    for _position in range(GROUPS * GROUP_LENGTH):
        number, digit = divmod(number, len(ALPHABET))
        characters.append(ALPHABET[digit])
    return "-".join(map("".join, batched(characters, GROUP_LENGTH)))
