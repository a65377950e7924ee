"""What is held about a citizen, and how it goes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import batched

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from budgets.forms.proposing import ProposalForm, typed_for
from budgets.models import (
    Act,
    Appeal,
    Citizen,
    Draft,
    Phase,
    Picture,
    Process,
    Proposal,
    SignInLink,
    Standing,
    Support,
)
from foundation import links, personal_data
from foundation.access.models import Organisation
from foundation.jobs.schedule import every

DRAFT_LIFE = timedelta(days=30)
_ABANDONED_AFTER = timedelta(days=365)
_ENDED = (Phase.DELIVERING, Phase.ANNULLED)


def register() -> None:
    title = gettext_lazy("Proposals and support")
    note = gettext_lazy(
        "Proposals that you sent stay public, with no name. To have a proposal’s words and "
        "pictures erased too, withdraw it first. Your support is taken back wherever voting has "
        "not yet begun."
    )
    personal_data.register("citizens", personal_data.Holding(title, _export, _erase, _sweep, note))
    every(600, delete_expired)


def delete_expired() -> None:
    now = timezone.now()
    SignInLink.objects.filter(expires_at__lte=now).delete()
    _delete_drafts(Draft.objects.filter(saved_at__lt=now - DRAFT_LIFE))


@transaction.atomic
def _delete_drafts(drafts: QuerySet[Draft]) -> None:
    Proposal.objects.filter(standing=Standing.DRAFT, drafts__in=drafts).delete()
    drafts.delete()


def _drafts(organisation: Organisation) -> QuerySet[Draft]:
    return Draft.objects.filter(proposal__process__organisation=organisation)


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    for draft in _drafts(organisation).filter(email=email, proposal__standing=Standing.DRAFT):
        yield _record(draft.proposal, draft.typed)
    citizen = organisation.citizens.filter(email=email).first()
    if citizen is None:
        return
    supported = citizen.supports.values_list("proposal__process__title", "proposal__number")
    yield {
        gettext("Email address"): citizen.email,
        gettext("Language"): citizen.language,
        gettext("Wants emails"): citizen.wants_mail,
        gettext("First signed in"): citizen.created_at,
        gettext("Last signed in"): citizen.signed_in_at,
        gettext("Supports"): [f"{title}: {number}" for title, number in supported],
    }
    appeals = dict(Appeal.objects.filter(proposal__author=citizen).values_list("proposal", "text"))
    for proposal in citizen.proposals.select_related("process", "district"):
        typed = typed_for(proposal) | {"district": str(proposal.district or "")}
        yield _record(proposal, typed) | {gettext("Appeal"): appeals.get(proposal.pk)}


def _record(proposal: Proposal, typed: dict[str, str]) -> dict[str, object]:
    return {
        gettext("Budget year"): proposal.process.title,
        gettext("Number"): proposal.number,
        gettext("Status"): proposal.get_standing_display(),
        gettext("When"): proposal.created_at,
        **{str(ProposalForm.base_fields[name].label): value for name, value in typed.items()},
        gettext("Pictures"): {
            links.absolute(picture.url): picture.description for picture in proposal.pictures.all()
        },
    }


def _erase(organisation: Organisation, email: str) -> None:
    _delete_drafts(_drafts(organisation).filter(email=email))
    SignInLink.objects.filter(organisation=organisation, email=email).delete()
    citizens = organisation.citizens.filter(email=email)
    # Left counted, support could be given again and again, by erasing and coming back.
    undecided = [one for one in organisation.processes.all() if one.allows(Act.REVIEW)]
    supports = Support.objects.filter(citizen__in=citizens, proposal__process__in=undecided)
    Proposal.objects.filter(supports__in=supports).update(support_count=F("support_count") - 1)
    supports.delete()
    _forget(citizens)


@transaction.atomic
def _forget(citizens: QuerySet[Citizen]) -> int:
    theirs = Proposal.objects.filter(author__in=citizens)
    _delete_drafts(Draft.objects.filter(Q(proposal__in=theirs) | Q(revises__in=theirs)))
    Appeal.objects.filter(proposal__in=theirs).update(text="")
    withdrawn = theirs.filter(standing=Standing.WITHDRAWN)
    Picture.objects.filter(proposal__in=withdrawn).delete()
    withdrawn.update(
        title=gettext("Erased"), text="", words="", address="", latitude=None, longitude=None
    )
    theirs.update(signature="")
    return citizens.delete()[1].get(Citizen._meta.label, 0)


def _sweep(organisation: Organisation, before: datetime) -> int:
    running = [one for one in organisation.processes.all() if not _has_ended(one, before)]
    idle = (
        organisation.citizens.filter(signed_in_at__lt=before, created_at__lt=before)
        .exclude(proposals__process__in=running)
        .exclude(supports__proposal__process__in=running)
    )
    keys = list(idle.values_list("pk", flat=True))
    return sum(_forget(idle.filter(pk__in=batch)) for batch in batched(keys, 200))


def _has_ended(process: Process, before: datetime) -> bool:
    """A year that never came to a result ends a year after the last of its dates."""
    dates = [
        process.created_at,
        process.proposals_open_at,
        process.proposals_close_at,
        process.support_closes_at,
        process.review_ends_at,
        process.election.closes_at if process.election else None,
    ]
    last = max(date for date in dates if date)
    if process.phase in _ENDED:
        return last < before
    return process.phase == Phase.REVIEWING and last + _ABANDONED_AFTER < before
