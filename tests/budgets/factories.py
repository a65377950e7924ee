from datetime import timedelta
from itertools import count

from django.test import Client
from django.utils import timezone

from budgets.models import Citizen, Process, Proposal, Standing
from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation

_serial = count(1)
# Days from today on which proposals open, proposals close and support closes.
_DAYS = {
    "announced": (1, 10, 20),
    "proposing": (-1, 10, 20),
    "supporting": (-10, -1, 20),
    "reviewing": (-20, -10, -1),
}


def dates_for(phase):
    names = ("proposals_open_at", "proposals_close_at", "support_closes_at")
    now = timezone.now()
    return {name: now + timedelta(days) for name, days in zip(names, _DAYS[phase], strict=True)}


def make_process(organisation=None, phase="proposing", **fields):
    """Public. Later phases come from its vote: pass `election=Vote(organisation).election`."""
    usual = {
        "slug": f"year-{next(_serial)}",
        "title": "Town budget",
        "timezone": "Europe/Warsaw",
        "currency": "EUR",
        "is_public": True,
    }
    organisation = organisation or make_organisation()
    return Process.objects.create(organisation=organisation, **usual | dates_for(phase) | fields)


def move_to(process, phase):
    Process.objects.filter(pk=process.pk).update(**dates_for(phase))
    process.refresh_from_db()
    return process


def make_citizen(organisation, email=None, **fields):
    email = email or f"citizen{next(_serial)}@example.org"
    return Citizen.objects.create(organisation=organisation, email=email, **fields)


def make_proposal(process, **fields):
    """Sent, with the next number and an author of its own."""
    number = process.proposals.exclude(number=None).count() + 1
    usual = {"number": number, "title": f"Bench {number}", "text": "A place to sit."}
    if "author" not in fields:
        fields["author"] = make_citizen(process.organisation)
    return Proposal.objects.create(process=process, **usual | {"standing": Standing.SENT} | fields)


def staff_client(process, role=Role.ORGANISER):
    """Signed in. Its member of staff is `.user`."""
    client = Client()
    client.user = make_member(process.organisation, role)
    client.force_login(client.user)
    return client
