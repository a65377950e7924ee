"""Setting up a budget year."""

from datetime import datetime
from fractions import Fraction
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from budgets.models import Process
from elections.engine.money import decimal_text
from elections.models import Election
from elections.models.phases import Act as VoteAct
from elections.models.phases import phases_allowing
from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.messages import InputError, _
from foundation.slugs import free_slug

audit.describe(
    {
        "process.created": gettext_lazy("Set up the budget year “%(subject)s”."),
        "process.changed": gettext_lazy("Changed “%(subject)s”: %(what)s."),
        "process.shown": gettext_lazy("Made “%(subject)s” public."),
        "process.hidden": gettext_lazy("Took “%(subject)s” off the public site."),
        "process.deleted": gettext_lazy("Deleted the budget year “%(subject)s”."),
    }
)
_LONG_TEXTS = {"description", "rules"}


@transaction.atomic
def create_process(organisation: Organisation, actor: User, **details: Any) -> Process:
    """The same form sent twice makes one."""
    Organisation.objects.select_for_update().get(pk=organisation.pk)
    if twin := organisation.processes.filter(title=details["title"]).first():
        if all(getattr(twin, name) == value for name, value in details.items()):
            return twin
        raise InputError(_("You already have a budget year with this title. Choose another."))
    taken = set(organisation.processes.values_list("slug", flat=True))
    slug = free_slug(details["title"], taken, "budget")
    process = organisation.processes.create(slug=slug, **details)
    audit.record(organisation, actor, "process.created", process)
    return process


@transaction.atomic
def change_process(
    process: Process, actor: User, election: Election | None = None, **details: Any
) -> None:
    """Its address stays, so printed links keep working. A vote is linked once and for all."""
    process = _locked(process)
    changed = {name: new for name, new in details.items() if getattr(process, name) != new}
    if "currency" in changed and (process.election_id or _has_content(process)):
        raise InputError(_("The currency cannot change once there are proposals or a vote."))
    if election is not None and election.pk != process.election_id:
        _check_link(process, election, changed.get("currency", process.currency))
        changed["election"] = election
    if not changed:
        return
    what = "; ".join(_change(process, name, new) for name, new in changed.items())
    Process.objects.filter(pk=process.pk).update(**changed)
    audit.record(process.organisation, actor, "process.changed", process, what=what)


@transaction.atomic
def set_public(process: Process, actor: User, *, is_public: bool) -> None:
    if Process.objects.filter(pk=process.pk, is_public=not is_public).update(is_public=is_public):
        action = "process.shown" if is_public else "process.hidden"
        audit.record(process.organisation, actor, action, process)


@transaction.atomic
def delete_process(process: Process, actor: User) -> None:
    """Its vote stays."""
    process = _locked(process)
    if not is_deletable(process):
        raise InputError(
            _("Only a budget year that is not public, and has no proposals or projects, can go.")
        )
    audit.record(process.organisation, actor, "process.deleted", process)
    process.delete()


def is_deletable(process: Process) -> bool:
    return not process.is_public and not _has_content(process)


def linkable_votes(process: Process) -> QuerySet[Election]:
    return Election.objects.managed().filter(
        organisation=process.organisation_id,
        phase__in=phases_allowing(VoteAct.EDIT),
        rehearsal_of=None,
        process=None,
        pk__in=Election.objects.filter(contests__budget__isnull=False).values("pk"),
    )


def _check_link(process: Process, election: Election, currency: str) -> None:
    Election.objects.select_for_update().filter(pk=election.pk).first()
    if process.election_id or not linkable_votes(process).filter(pk=election.pk).exists():
        raise InputError(_("That vote can no longer be chosen. Reload the page."))
    if election.currency != currency:
        raise InputError(
            _("That vote is in %(other)s. Change it to %(currency)s first."),
            other=election.currency,
            currency=currency,
        )


def _locked(process: Process) -> Process:
    return Process.objects.select_for_update().get(pk=process.pk)


def _has_content(process: Process) -> bool:
    return process.proposals.exists() or process.projects.exists()


def _change(process: Process, name: str, new: object) -> str:
    label = name.removesuffix("_at").replace("_", " ")
    if name in _LONG_TEXTS:
        return label
    return f"{label} {_shown(process, getattr(process, name))} → {_shown(process, new)}"


def _shown(process: Process, value: object) -> str:
    match value:
        case None | []:
            return "–"
        case datetime():
            return value.astimezone(process.zone).isoformat(" ", "minutes")
        case Fraction():
            return decimal_text(value)
        case list():
            return ", ".join(value)
    return str(value)
