"""What one part of the site declares for the URL walk, and a visitor who may see it all."""

from contextlib import contextmanager
from copy import deepcopy
from importlib import import_module

from django.db import transaction
from django.test import Client
from django.urls import reverse

from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation
from tests.hostile.awkward import EFFORT, ROOT

ALL_PARTS = sorted(
    ".".join(file.parent.relative_to(ROOT / "tests").parts)
    for file in (ROOT / "tests").rglob("urls.py")
)


def parts(*quick):
    return ALL_PARTS if EFFORT > 1 else quick


class Visitor:
    def __init__(self, client):
        self.client = client

    @contextmanager
    def undone(self):
        cookies = deepcopy(self.client.cookies)
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            self.client.cookies = cookies

    def open(self, address):
        """Follows redirects, but never off the site."""
        for _ in range(5):
            response = self.client.get(address)
            address = response.get("Location", "")
            if not address.startswith("/"):
                break
        return response


def set_up(part):
    """The organisation's owner, and the part's URLs."""
    organisation = make_organisation()
    urls = import_module(f"tests.{part}.urls").declare(organisation)
    owner = make_member(organisation, Role.OWNER)
    for study in organisation.studies.all():
        study.team.add(owner)
    client = Client()
    client.force_login(owner)
    return Visitor(client), urls


def take_part(monkeypatch):
    """From now on a visitor is the first person invited to whatever they open."""
    for finder, first in {
        "foundation.access.passes.Passes.remembered": lambda *given: given[-1].first(),
        "deliberation.passes.holder": lambda place, *_, **__: place.participants.first(),
        "comfort.passes.holder": lambda _, building: building.occupants.first(),
        "budgets.citizens.current": lambda _, organisation: organisation.citizens.first(),
    }.items():
        monkeypatch.setattr(finder, first)


def address_of(url):
    return reverse(url.name, kwargs=url.kwargs)
