"""A study's pictures and videos. They are stored files, and a name never changes what it shows."""

import base64
from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy
from pydantic import Field, TypeAdapter, ValidationError

from foundation.access import audit
from foundation.access.models import User
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.messages import InputError, Message, _
from studies import prose
from studies.definition.spec import Line, Name, Spec
from studies.media.formats import MEGABYTE, Content, check_captions, prepare
from studies.models import Study

if TYPE_CHECKING:
    from studies.definition.design import Design

MOST_FILES = 500
MOST_MEGABYTES = 500

audit.describe(
    {
        "study.media_added": gettext_lazy("Added the file “%(name)s” to “%(subject)s”."),
        "study.media_removed": gettext_lazy("Removed the file “%(name)s” from “%(subject)s”."),
    }
)


class Packed(Spec):
    name: Name
    description: Line = Field(min_length=1)
    captions: str = ""
    data: str


def files_of(study: Study) -> QuerySet[StoredFile]:
    found = StoredFile.objects.filter(organisation=study.organisation_id)
    return found.filter(label__startswith=_label(study)).order_by("name")


def find(study: Study, name: str) -> StoredFile | None:
    label = _label(study, name)
    return StoredFile.objects.filter(organisation=study.organisation_id, label=label).first()


@transaction.atomic
def add(
    study: Study,
    actor: User | None,
    name: str,
    content: Content,
    description: str,
    captions: str = "",
) -> StoredFile:
    _lock(study)
    if earlier := find(study, name):
        if _holds(earlier, content.data):  # A double click.
            return earlier
        raise InputError(_("There is already a file called “%(name)s”."), name=name)
    sizes = [*files_of(study).values_list("size", flat=True), len(content.data)]
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(
            _("A study can hold %(files)s files, of %(size)s MB in all. Remove some first."),
            files=MOST_FILES,
            size=MOST_MEGABYTES,
        )
    check_captions(captions, content)
    audit.record(study.organisation, actor, "study.media_added", study, name=name)
    return files.store(
        study.organisation,
        _label(study, name),
        name,
        lambda output: output.write(content.data),
        permission=None,
        keep=None,
        description=description,
        captions=captions,
        content_type=content.content_type,
        width=content.width,
        height=content.height,
    )


@transaction.atomic
def remove(study: Study, actor: User | None, name: str) -> None:
    _lock(study)
    if name in launched_names(study):
        raise InputError(_("“%(name)s” is part of a launched version, so it stays."), name=name)
    if find(study, name):
        files.discard(study.organisation, _label(study, name))
        audit.record(study.organisation, actor, "study.media_removed", study, name=name)


def discard_all(instance: Study, **_signal: Any) -> None:
    files.discard(instance.organisation, _label(instance))


def names_in(design: "Design") -> set[str]:
    """With `![]({{ picture }})`, whatever each arm and condition gives as `picture`."""
    levels = [*design.arms, *(level for factor in design.within for level in factor.conditions)]
    names = set()
    for text in _texts(design.model_dump() | {"translations": design.words.in_use()}):
        for source in prose.media_in(text):
            if piped := prose.names_in(source):
                named = {str(each.values[piped[0]]) for each in levels if piped[0] in each.values}
                names |= named or {source}
            else:
                names.add(source)
    return names


def launched_names(study: Study) -> set[str]:
    launched = study.versions.filter(number__isnull=False)
    return {name for version in launched for name in names_in(version.design)}


def problems(study: Study, design: "Design") -> Iterator[Message]:
    for name in sorted(names_in(design) - set(files_of(study).values_list("name", flat=True))):
        yield Message(
            _("No picture or video called “%(name)s” has been uploaded to this study."),
            {"name": name},
        )


def pack(study: Study, design: "Design") -> list[dict[str, Any]]:
    """Those that the design shows, as plain data for a study's file."""
    return [
        Packed(
            name=file.name,
            description=file.details["description"],
            captions=file.details["captions"],
            data=base64.encodebytes(file.path.read_bytes()).decode(),
        ).model_dump(exclude_defaults=True)
        for file in files_of(study).filter(name__in=names_in(design))
    ]


@transaction.atomic
def unpack(study: Study, packed: object, actor: User | None = None) -> None:
    """Each is checked as an upload is."""
    try:
        entries = TypeAdapter(list[Packed]).validate_python(packed)
    except ValidationError as error:
        raise InputError(
            _("Picture or video %(number)s needs a short name, a description and its data."),
            number=int(next(iter(error.errors()[0]["loc"]), 0)) + 1,
        ) from error
    for entry in entries:
        try:
            data = base64.b64decode(entry.data)
            if _holds(find(study, entry.name), data):  # Encoding it again would change its bytes.
                continue
            content = prepare(BytesIO(data))
        except ValueError as error:
            raise InputError(
                _("The picture or video “%(name)s” is damaged or too large."), name=entry.name
            ) from error
        add(study, actor, entry.name, content, entry.description, entry.captions)


def _label(study: Study, name: str | None = None) -> str:
    """It ends in a slash, so that no name's label begins with another's."""
    return f"study-media/{study.key}/" + ("" if name is None else f"{name}/")


def _holds(file: StoredFile | None, data: bytes) -> bool:
    return file is not None and file.sha256 == sha256(data).hexdigest()


def _lock(study: Study) -> None:
    Study.objects.select_for_update().only("pk").get(pk=study.pk)


def _texts(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list | tuple):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _texts(inner)
