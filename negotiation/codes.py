"""A party's two codes, and the cookie that keeps them signed in.

The organiser sees the invitation, which works once. Only the party sees the way back.
"""

from django.urls import reverse

from foundation.access.codes import code_from, keyed_hash
from foundation.access.passes import Passes, link_to
from negotiation.models import Case, Party

PASSES = Passes("party")


def invitation(party: Party) -> str:
    return PASSES.code(party)


def way_back(party: Party) -> str:
    return code_from(keyed_hash("party.way-back", party.secret))


def link(case: Case, code: str) -> str:
    return link_to(reverse("negotiation:join", args=[case.key]), code)
