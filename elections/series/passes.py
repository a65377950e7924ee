"""A member's links. The organiser sees the invitation, and only the member sees the way back."""

from django.urls import reverse

from elections.models import SeriesMember
from foundation.access.passes import link_to
from foundation.access.single_use import SingleUsePasses

PASSES = SingleUsePasses("series-member")


def invitation(member: SeriesMember) -> str:
    return link_to(reverse("series:join", args=[member.series.key]), PASSES.code(member))


def way_back(member: SeriesMember) -> str:
    return link_to(reverse("series:join", args=[member.series.key]), PASSES.way_back(member))
