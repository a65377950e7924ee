"""Every address that can name a vote, found from the URL table so that none is forgotten."""

import re

from django.test import TestCase
from django.urls import NoReverseMatch, reverse

from tests.cmas_site.test_every_url import routes

# The layers in pyproject.toml keep the first four from a vote. The rest are about machines.
UNRELATED = (
    "budgets.views.mail",  # Its `key` is a reader’s, not a vote’s.
    *("allocations.", "comfort.", "driving.", "lab.", "negotiation."),
    *("explanations.policies.", "explanations.teams."),
)


def addresses(election):
    """Every address whose view could know of the vote, with the vote filled in."""
    contest = election.contests.first()
    known = {
        "org": election.organisation.slug,
        "key": election.key,
        "contest": contest.pk,
        "option": contest.options.first().pk,
    }
    for name, route, view in routes():
        if view.__module__.startswith(UNRELATED):
            continue
        arguments = re.findall(r"<(?:\w+:)?(\w+)>", route)
        # A study's pages look up a study first, so they would answer every format alike.
        is_open_ended = set(arguments) - set(known) and not view.__module__.startswith("studies.")
        for other in ("1", "csv", "json", "xlsx", "pb") if is_open_ended else ["1"]:
            try:
                yield name, reverse(name, kwargs={a: known.get(a, other) for a in arguments})
            except NoReverseMatch:
                continue


def with_jobs():
    """Inside `undone`, nothing commits, so the jobs that a request starts need running."""
    return TestCase.captureOnCommitCallbacks(execute=True)
