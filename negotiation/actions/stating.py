"""Parties say what they want, and then it freezes."""

from typing import Any

from django.db import transaction

from foundation.access import audit
from foundation.access.models import User
from foundation.live.news import publish
from foundation.messages import InputError, _
from negotiation.actions.locking import lock
from negotiation.models import Case, Party


def save_draft(party: Party, draft: dict[str, Any]) -> None:
    """Does nothing once they have committed, so a late background save is harmless."""
    still_theirs = Party.objects.filter(pk=party.pk, secret=party.secret, stated__isnull=True)
    if still_theirs.filter(case__phase=Case.Phase.STATING).update(draft=draft):
        party.draft = draft


@transaction.atomic
def commit(party: Party, stated: Any) -> None:
    """The first commitment stands, and a repeat changes nothing. The last party's begins it."""
    case = lock(party.case)
    stored = case.parties.filter(pk=party.pk, secret=party.secret).first()
    if stored is None:
        raise InputError(_("The organiser has replaced your invitation. Ask them for the new one."))
    if stored.stated is not None:
        party.stated = stored.stated
        return
    lock(case, Case.Phase.STATING)
    party.stated = stated
    party.save(update_fields=["stated"])
    if not case.parties.filter(stated__isnull=True).exists():
        _begin(case, None)
    publish(case.topic)


def can_go_on(case: Case) -> bool:
    from negotiation.kinds import KINDS

    if KINDS[case.kind].needs_everybody:
        return False
    ready = case.taking_part.filter(is_simulated=False).count()
    return case.phase == Case.Phase.STATING and ready in KINDS[case.kind].people(case.terms)


@transaction.atomic
def go_on_without_the_rest(case: Case, actor: User) -> None:
    if not can_go_on(lock(case, Case.Phase.STATING)):
        raise InputError(_("Too few people have said what they want to go on without the rest."))
    _begin(case, actor)
    publish(case.topic)


def _begin(case: Case, actor: User | None) -> None:
    from negotiation.kinds import KINDS  # The kinds' own actions import this module.

    case.phase, case.has_begun = Case.Phase.SETTLING, True
    case.save(update_fields=["phase", "has_begun"])
    ready, invited = case.taking_part.count(), case.parties.count()
    audit.record(case.organisation, actor, "case.frozen", case, ready=ready, invited=invited)
    KINDS[case.kind].begin(case)
