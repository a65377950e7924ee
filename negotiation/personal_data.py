"""What cases hold about the people invited to them."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from foundation import personal_data
from foundation.access.models import Organisation
from foundation.messages import InputError, _
from negotiation.actions.ending import finish
from negotiation.actions.locking import lock
from negotiation.kinds import KINDS
from negotiation.models import Case, Party
from negotiation.models.cases import new_secret

LONGEST_IDLE = timedelta(days=180)


def register() -> None:
    note = gettext_lazy("A deal that was agreed is kept, without your name or your answers.")
    holding = personal_data.Holding(
        gettext_lazy("Mediations"), _export, _erase, sweep, note, _holders
    )
    personal_data.register("mediations", holding)


def _parties(organisation: Organisation, email: str) -> QuerySet[Party]:
    return Party.objects.filter(case__organisation=organisation, email=email).exclude(email="")


def _holders(organisation: Organisation, email: str) -> list[str]:
    names = _parties(organisation, email).values_list("name", flat=True)
    return list({name.casefold(): name for name in names}.values())


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    """An owner can download this for somebody, so it holds no preferences."""
    for party in _parties(organisation, email).select_related("case"):
        yield {
            gettext("Mediation"): party.case.title,
            gettext("Name"): party.name,
            gettext("Email address"): party.email,
            gettext("Your answers"): gettext("Only your private page shows these."),
        }


def _erase(organisation: Organisation, email: str) -> None:
    for party in _parties(organisation, email):
        case = lock(party.case)
        if case.phase == Case.Phase.DRAFT:
            party.delete()
        elif case.is_over:
            _blank(party)
        else:
            raise InputError(
                _("“%(title)s” is still going on. It must end first: its organiser can end it."),
                title=case.title,
            )


def _blank(party: Party) -> None:
    KINDS[party.case.kind].erase(party)
    Case.objects.filter(pk=party.case_id).update(is_erased=True)
    place = party.case.parties.filter(pk__lte=party.pk).count()
    party.name = gettext("Person %(number)s") % {"number": place}
    party.email, party.claimed_by, party.draft, party.stated = "", "", {}, None
    party.secret, party.is_erased = new_secret(), True
    party.save()


def _end_the_abandoned(organisation: Organisation) -> int:
    """Or they would hold their data for ever. Says how many people it took out of drafts."""
    idle = organisation.cases.filter(ended_at=None, touched_at__lt=timezone.now() - LONGEST_IDLE)
    removed = 0
    for pk in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            case = idle.select_for_update().filter(pk=pk).first()
            if case and case.phase == Case.Phase.DRAFT:
                removed += lock(case).parties.all().delete()[0]
            elif case:
                finish(case, agreed=False)
    return removed


def sweep(organisation: Organisation, ended_before: datetime) -> int:
    removed = _end_the_abandoned(organisation)
    due = Party.objects.filter(
        case__organisation=organisation,
        case__ended_at__lt=ended_before,
        is_simulated=False,
        is_erased=False,
    )
    parties = list(due.select_related("case"))
    for party in parties:
        with transaction.atomic():
            _blank(party)
    return removed + len(parties)
