"""Every address that can name a vote, found from the URL table so that none is forgotten."""

import re
from contextlib import contextmanager

from django.db import transaction
from django.test import Client, TestCase
from django.urls import NoReverseMatch, reverse

from tests.cmas_site.test_every_url import routes


def addresses(election):
    contest = election.contests.first()
    known = {
        "org": election.organisation.slug,
        "key": election.key,
        "contest": contest.pk,
        "option": contest.options.first().pk,
    }
    for name, route in routes():
        arguments = re.findall(r"<(?:\w+:)?(\w+)>", route)
        for other in ("1", "csv", "json", "xlsx", "pb") if set(arguments) - set(known) else [""]:
            try:
                yield name, reverse(name, kwargs={a: known.get(a, other) for a in arguments})
            except NoReverseMatch:
                continue


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def with_jobs():
    """Inside `undone`, nothing commits, so the jobs that a request starts need running."""
    return TestCase.captureOnCommitCallbacks(execute=True)
