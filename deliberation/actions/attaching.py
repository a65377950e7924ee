"""Putting papers, videos and links on an agenda."""

from functools import partial
from shutil import copyfileobj

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.text import slugify

from deliberation.actions.locking import lock_unfinished
from deliberation.actions.planning import agenda_changed, log, unfinished
from deliberation.models import Attachment, Stage
from deliberation.models.attachments import suffix_of
from foundation.access.audit import describe
from foundation.access.models import Organisation, User
from foundation.access.permissions import Permission
from foundation.files import actions as files
from foundation.messages import InputError, _

MAX_ATTACHMENTS = 20

describe(
    {
        "discussion.paper_added": _("Added “%(title)s” to an agenda of “%(subject)s”."),
        "discussion.paper_removed": _("Took “%(title)s” off an agenda of “%(subject)s”."),
    }
)


def add_attachment(
    stage: Stage,
    actor: User | None,
    key: str,
    title: str,
    link: str = "",
    file: "UploadedFile[bytes] | None" = None,
) -> None:
    if stage.attachments.filter(key=key).exists():
        return
    attachment = Attachment(stage=stage, key=key, title=title, link=link)
    organisation = stage.deliberation.election.organisation
    if file is not None:  # Before the transaction, which a long video would hold up.
        attachment.suffix = suffix_of(file.name or "")
        attachment.size = files.store(
            organisation,
            attachment.file_label,
            f"{slugify(title, allow_unicode=True)[:60] or key}.{attachment.suffix}",
            partial(copyfileobj, file),
            permission=Permission.VIEW_VOTES,
            keep=None,
        ).size
    try:
        _list(attachment, actor)
    except InputError:
        files.discard(organisation, attachment.file_label)
        raise


@transaction.atomic
def remove_attachment(attachment: Attachment, actor: User | None) -> None:
    deliberation = lock_unfinished(attachment.stage.deliberation)
    Attachment.objects.filter(pk=attachment.pk).delete()
    log(deliberation, actor, "paper_removed", title=attachment.title)
    agenda_changed(attachment.stage)


def discard_file(instance: Attachment, **kwargs: object) -> None:
    """Before an attachment is deleted, whether alone or with its stage or its vote."""
    owners = Organisation.objects.filter(elections__deliberation__stages=instance.stage_id)
    for organisation in owners:
        files.discard(organisation, instance.file_label)


@transaction.atomic
def _list(attachment: Attachment, actor: User | None) -> None:
    deliberation = lock_unfinished(attachment.stage.deliberation)
    stage = unfinished(attachment.stage)
    if stage.attachments.filter(key=attachment.key).exists():
        return
    if stage.attachments.count() >= MAX_ATTACHMENTS:
        raise InputError(_("A step can have at most %(most)s papers."), most=MAX_ATTACHMENTS)
    attachment.save()
    log(deliberation, actor, "paper_added", title=attachment.title)
    agenda_changed(stage)
