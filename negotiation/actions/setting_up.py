"""An organiser drafts a case, opens it, and may delete it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from foundation.access import audit
from foundation.access.invitees import Invitee
from foundation.access.models import User
from foundation.database import forget_history
from foundation.messages import InputError, _
from negotiation.actions.locking import lock
from negotiation.engine.scenario import Domain
from negotiation.kinds import KINDS
from negotiation.models import Case, Party


@dataclass(frozen=True)
class Plan:
    title: str
    description: str
    domain: Domain
    terms: Mapping[str, Any]
    people: Sequence[Invitee]


def _check_people(kind: str, plan: Plan) -> None:
    allowed, count = KINDS[kind].people(plan.terms), len(plan.people)
    if count not in allowed:
        template = (
            _("Name exactly %(least)s, each on a line. You have named %(count)s.")
            if len(allowed) == 1
            else _("Name from %(least)s to %(most)s, each on a line. You have named %(count)s.")
        )
        raise InputError(template, least=allowed[0], most=allowed[-1], count=count)


@transaction.atomic
def save_plan(case: Case, actor: User, plan: Plan) -> None:
    """For a new case or a draft."""
    action = "case.changed" if case.pk else "case.created"
    if case.pk:
        lock(case, Case.Phase.DRAFT)
    _check_people(case.kind, plan)
    case.title, case.description = plan.title, plan.description
    case.issues, case.terms = plan.domain.to_json(), dict(plan.terms)
    case.save()
    case.parties.all().delete()
    Party.objects.bulk_create(Party(case=case, name=p.name, email=p.email) for p in plan.people)
    audit.record(case.organisation, actor, action, case)


@transaction.atomic
def open_case(case: Case, actor: User) -> None:
    if lock(case).phase != Case.Phase.DRAFT:
        return
    if case.parties.count() not in KINDS[case.kind].people(case.terms):
        raise InputError(_("Somebody is missing. Change the draft to say who takes part."))
    KINDS[case.kind].prepare(case)
    case.phase = Case.Phase.STATING
    case.save()
    audit.record(case.organisation, actor, "case.opened", case)


@transaction.atomic
def delete_case(case: Case, actor: User) -> None:
    lock(case, Case.Phase.DRAFT, Case.Phase.AGREED, Case.Phase.ENDED)
    audit.record(case.organisation, actor, "case.deleted", case)
    case.delete()
    forget_history()
