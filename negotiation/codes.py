"""A party's two codes, and the cookie that keeps them signed in.

The organiser sees the invitation, which works once. Only the party sees the way back.
"""

from django.urls import reverse

from foundation.access.passes import link_to
from foundation.access.single_use import SingleUsePasses
from negotiation.models import Case, Party

PASSES = SingleUsePasses("party")


def invitation(party: Party) -> str:
    return PASSES.code(party)


def way_back(party: Party) -> str:
    return PASSES.way_back(party)


def link(case: Case, code: str) -> str:
    return link_to(reverse("negotiation:join", args=[case.key]), code)
