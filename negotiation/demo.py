"""One case of each kind in the demo's town. The computer plays everybody but the visitor."""

from fractions import Fraction
from typing import Any

from django.db import transaction

from foundation.access.models import Organisation, User
from negotiation import codes
from negotiation.actions.setting_up import open_case
from negotiation.engine import salary
from negotiation.engine.scenario import Domain, Issue, Preferences
from negotiation.kinds import KINDS
from negotiation.models import Case

_KEY_STEM = "de00000007"
_FALLING = tuple(map(Fraction, range(100, 0, -10)))
_EMPLOYER = Preferences((Fraction(30), Fraction(20), Fraction(50)), (_FALLING,) * 3)
_STOPS = ("The library", "The health centre", "Mill Lane", "The school gate")
_GOODS = ("The piano", "The car", "The photograph albums", "The clock", "The boat", "The rings")


def _cases(currency: str) -> list[tuple[str, str, Domain, dict[str, Any], dict[str, Any]]]:
    """Each has its kind, title, domain, unusual terms, and the made-up parties' answers."""
    job = salary.domain(currency)
    neighbours = {
        f"Made-up neighbour {n + 1}": {"points": [20 + (n * 37 + s * 23) % 81 for s in range(4)]}
        for n in range(11)
    }
    heirs = {
        "Made-up sister": {"points": [40, 10, 20, 10, 5, 15]},
        "Made-up brother": {"points": [5, 35, 10, 10, 35, 5]},
    }
    employer = {"Made-up employer": _EMPLOYER.to_json()}
    return [
        (Case.Kind.CONTRACT, "A job offer, with a mediator", job, {}, employer),
        (Case.Kind.BARGAINING, "Haggle over a job offer", job, {"agent": "linear"}, {}),
        (
            Case.Kind.CHOICE,
            "Where should the bus stop go?",
            _list("Places", _STOPS),
            {},
            neighbours,
        ),
        (Case.Kind.DIVISION, "Sharing an inheritance", _list("Goods", _GOODS), {}, heirs),
    ]


def _list(name: str, items: tuple[str, ...]) -> Domain:
    return Domain((Issue(name, items),))


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add whichever examples are missing."""
    for number, (kind, title, domain, terms, others) in enumerate(_cases(organisation.currency)):
        key = f"{_KEY_STEM}{number:02}"
        if not Case.objects.filter(key=key).exists():
            usual = {field.name: field.initial for field in KINDS[kind].terms_form()}
            case = organisation.cases.create(
                key=key, kind=kind, title=title, issues=domain.to_json(), terms=usual | terms
            )
            case.parties.create(name="Visitor")
            for name, stated in others.items():
                case.parties.create(name=name, stated=stated, is_simulated=True)
            open_case(case, user)


def examples(organisation: Organisation) -> dict[str, str]:
    # Unlike an invitation, the way back still works when the demo is started again.
    return {
        case.title: codes.link(case, codes.way_back(visitor))
        for case in organisation.cases.filter(key__startswith=_KEY_STEM).order_by("key")
        if (visitor := case.parties.filter(is_simulated=False).order_by("pk").first())
    }
