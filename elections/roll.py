"""Finding voters."""

from elections.models import Voter
from foundation.access.codes import hash_code


def voter_with(code: str) -> Voter | None:
    voters = Voter.objects.select_related("election__organisation")
    return voters.filter(code_hash=hash_code(code)).first()
