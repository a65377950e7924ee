"""What an author does: keep a draft, send it, change it, withdraw it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from io import BytesIO
from typing import IO, Any, Self

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from budgets.actions.balloting import keep_in_step, lock_process
from budgets.models import Act, Citizen, Draft, Picture, Process, Proposal, Standing
from budgets.models.citizens import new_secret
from budgets.notices import tell_author
from foundation import pictures
from foundation.access.audit import describe, record
from foundation.database import save_fields
from foundation.messages import InputError, _

MOST_PICTURES = 4
MOST_PROPOSALS_A_DAY = 20

# By number only: the log cannot be edited, and a title may have to be hidden.
describe(
    {
        "proposal.sent": _("Received proposal no. %(number)s in “%(subject)s”."),
        "proposal.changed": _("Took its author’s changes to no. %(number)s in “%(subject)s”."),
        "proposal.withdrawn": _("Let its author withdraw no. %(number)s from “%(subject)s”."),
    }
)


@dataclass(frozen=True)
class Upload:
    large: pictures.Picture
    small: pictures.Picture

    @classmethod
    def of(cls, file: IO[bytes]) -> Self:
        """Slow, so call it outside any transaction."""
        large = pictures.reencode(file, longest_side=1600, as_photograph=True)
        small = pictures.reencode(BytesIO(large.data), longest_side=480, as_photograph=True)
        return cls(large, small)


@transaction.atomic
def add_picture(proposal: Proposal, upload: Upload, description: str) -> None:
    """The same picture again, as after a double click, adds nothing."""
    held = Proposal.objects.select_for_update().get(pk=proposal.pk).pictures
    digest = hashlib.sha256(upload.large.data).hexdigest()
    if held.filter(digest=digest).exists():
        return
    if held.count() >= MOST_PICTURES:
        raise InputError(_("A proposal can have up to %(most)s pictures."), most=MOST_PICTURES)
    held.create(
        digest=digest,
        description=description,
        width=upload.large.width,
        height=upload.large.height,
        large=upload.large.data,
        small=upload.small.data,
    )


@transaction.atomic
def save_draft(
    process: Process,
    key: str,
    typed: Mapping[str, str],
    descriptions: Mapping[int, str],
    removed: list[int],
) -> Draft:
    """A draft that has been sent is returned as it is."""
    draft = _held_draft(process, key)
    if draft.is_sent:
        return draft
    draft.typed = dict(typed)
    draft.save()
    draft.proposal.pictures.filter(pk__in=removed).delete()
    for picture in draft.proposal.pictures.filter(pk__in=descriptions):
        picture.description = descriptions[picture.pk]
        picture.save(update_fields=["description"])
    return draft


def _held_draft(process: Process, key: str) -> Draft:
    drafts = Draft.objects.select_for_update(of=["self"]).filter(key=key, proposal__process=process)
    if draft := drafts.first():
        return draft
    try:
        with transaction.atomic():
            return Draft.objects.create(key=key, proposal=process.proposals.create())
    except IntegrityError:  # The other half of a double click came first.
        if draft := drafts.first():
            return draft
        raise InputError(_("This form belongs to another budget year.")) from None


def address_draft(draft: Draft, email: str) -> None:
    Draft.objects.filter(pk=draft.pk).update(email=email)


@transaction.atomic
def discard(draft: Draft) -> None:
    """One that another tab has just sent stays."""
    held = Draft.objects.select_for_update().filter(pk=draft.pk).first()
    if held and not held.is_sent:
        held.proposal.delete()


@transaction.atomic
def start_revision(proposal: Proposal, citizen: Citizen, typed: Mapping[str, str]) -> Draft:
    """Changes are a draft too, so they are as safe as new words, and unseen until sent."""
    process = lock_process(proposal.process)
    original = _own_to_change(process, proposal.pk, citizen)
    if begun := original.revisions.filter(proposal__standing=Standing.DRAFT).first():
        return begun
    unsent = process.proposals.create()
    copied = original.pictures.values("digest", "description", "width", "height", "small", "large")
    Picture.objects.bulk_create(Picture(proposal=unsent, **picture) for picture in copied)
    return Draft.objects.create(
        key=new_secret(), proposal=unsent, revises=original, email=citizen.email, typed=dict(typed)
    )


@transaction.atomic
def send(draft: Draft, citizen: Citizen, fields: Mapping[str, Any]) -> Proposal:
    """`fields` are the proposal's, as its form has cleaned them. Harmless when done twice."""
    process = lock_process(draft.proposal.process)
    held = Draft.objects.select_for_update().filter(pk=draft.pk).first()
    if held is None:
        raise InputError(_("This draft has been thrown away."))
    if held.is_sent:
        return held.proposal
    process.require(Act.PROPOSE)
    if held.revises_id:
        original = _own_to_change(process, held.revises_id, citizen)
        return _revise(original, held, fields)
    proposal, now = held.proposal, timezone.now()
    theirs = process.proposals.filter(author=citizen)
    same = theirs.exclude(standing=Standing.WITHDRAWN).filter(**fields).first()
    if same:
        raise InputError(_("You have sent this already, as no. %(number)s."), number=same.number)
    if theirs.filter(created_at__gt=now - timedelta(days=1)).count() >= MOST_PROPOSALS_A_DAY:
        raise InputError(
            _("One person can send %(most)s proposals a day. This one is kept: send it tomorrow."),
            most=MOST_PROPOSALS_A_DAY,
        )
    number = (process.proposals.aggregate(last=Max("number"))["last"] or 0) + 1
    save_fields(
        proposal, **fields, number=number, author=citizen, standing=Standing.SENT, created_at=now
    )
    record(process.organisation, None, "proposal.sent", process, number=number)
    tell_author(proposal, "sent")
    return proposal


def _revise(original: Proposal, draft: Draft, fields: Mapping[str, Any]) -> Proposal:
    unsent, process = draft.proposal, original.process
    original.pictures.all().delete()
    unsent.pictures.update(proposal=original)
    draft.proposal = original
    draft.save()
    unsent.delete()
    save_fields(
        original, **fields, edited_at=timezone.now(), supports_when_edited=original.support_count
    )
    record(process.organisation, None, "proposal.changed", process, number=original.number)
    tell_author(original, "changed")
    return original


@transaction.atomic
def withdraw(proposal: Proposal, citizen: Citizen) -> None:
    process = lock_process(proposal.process)
    proposal = _own(process, proposal.pk, citizen)
    if proposal.standing == Standing.WITHDRAWN:
        return
    process.require(Act.WITHDRAW)
    if proposal.standing == Standing.MERGED or proposal.merged.exists():
        raise InputError(
            _("This proposal has been joined with another. Ask the organisers to withdraw it.")
        )
    if proposal.standing == Standing.REJECTED:
        raise InputError(_("This proposal was not admitted, so there is nothing to withdraw."))
    save_fields(proposal, standing=Standing.WITHDRAWN)
    record(process.organisation, None, "proposal.withdrawn", process, number=proposal.number)
    keep_in_step(process)
    tell_author(proposal, "withdrawn")


def _own(process: Process, pk: int, citizen: Citizen) -> Proposal:
    proposal = process.proposals.select_for_update().filter(pk=pk, author=citizen).first()
    if proposal is None:
        raise InputError(_("Only its author can do this. Sign in with the address that sent it."))
    return proposal


def _own_to_change(process: Process, pk: int, citizen: Citizen) -> Proposal:
    process.require(Act.PROPOSE)
    proposal = _own(process, pk, citizen)
    if not proposal.is_editable:
        raise InputError(_("A proposal cannot be changed once it is costed, decided or hidden."))
    return proposal
