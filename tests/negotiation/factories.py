from fractions import Fraction

from django.test import Client
from django.utils import timezone

from negotiation import codes
from negotiation.actions.stating import commit
from negotiation.engine.scenario import Domain, Issue, Preferences
from negotiation.models import Case
from tests.foundation.access.factories import make_organisation

JOB = Domain(
    (
        Issue("Pay", ("Low", "Middle", "High"), ordered=True),
        Issue("Leave", ("Short", "Usual", "Long"), ordered=True),
    )
)


def prefer(weights, *curves, reservation=0):
    return Preferences(
        tuple(map(Fraction, weights)),
        tuple(tuple(map(Fraction, curve)) for curve in curves),
        Fraction(reservation),
    )


WORKER = prefer([70, 30], [0, 50, 100], [0, 50, 100])
BOSS = prefer([30, 70], [100, 50, 0], [100, 50, 0])


def make_case(organisation=None, *, domain=JOB, names=("Ada", "Ben"), stated=(), **fields):
    """An open case whose parties have joined. The first of them commit to `stated`, in order."""
    usual = {"kind": Case.Kind.CONTRACT, "title": "A new job", "phase": Case.Phase.STATING}
    case = Case.objects.create(
        organisation=organisation or make_organisation(), issues=domain.to_json(), **usual | fields
    )
    parties = [case.parties.create(name=name, claimed_at=timezone.now()) for name in names]
    for party, wishes in zip(parties, stated, strict=False):
        commit(party, wishes.to_json() if isinstance(wishes, Preferences) else wishes)
    return case


def client_of(party):
    client = Client()
    client.cookies[codes.PASSES.cookie_name(party.case)] = codes.PASSES.cookie_value(party)
    return client
