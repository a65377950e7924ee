"""Changes to a study's draft. Each touches one part, so that colleagues can edit side by side."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext
from pydantic import ValidationError

from foundation.access.models import User
from foundation.messages import InputError, _
from studies import media
from studies.actions.designing import draft_of, locked
from studies.builder.merging import Change, merge
from studies.builder.renaming import follow_renames
from studies.builder.sections import ABOUT, Section, handle_of
from studies.builder.typed import copy_of
from studies.definition.design import Design
from studies.definition.faults import problems_in
from studies.models import Study
from studies.naming import names_in_use


@dataclass(frozen=True)
class Clash:
    """Nothing was saved. `merged` has both people's work, with this person's where they differ."""

    merged: dict[str, Any]
    theirs: dict[str, Any]
    changes: list[Change]


@transaction.atomic
def save_part(
    study: Study, section: Section, mine: dict[str, Any], base: dict[str, Any] | None
) -> Clash | None:
    """`base` is the part as it was when the form was opened, or None for a new one."""
    before = draft_of(locked(study))
    draft = before.model_dump(mode="json")
    current = section.value_in(draft)
    if not section.is_list:
        merged, clashes = merge(base, mine, current)
        if clashes:
            return Clash(merged, current, clashes)
        _store(study, draft | (merged if section.name == ABOUT else {section.name: merged}))
        return None
    if mine in current:  # Sent twice, or saved unchanged.
        return None
    index = _position(current, base)
    others = [row.get("name") for n, row in enumerate(current) if n != index]
    if "name" in mine and mine["name"] in others:
        raise InputError(
            _("The short name “%(name)s” is taken. Choose another."), name=mine["name"]
        )
    if index is None:  # New, or deleted by a colleague meanwhile.
        is_before_end = current and current[-1].get("kind") == "debrief" != mine.get("kind")
        place = 0 if mine.get("kind") == "consent" else len(current) - bool(is_before_end)
        current.insert(place, mine)
    else:
        merged, clashes = merge(base, mine, current[index])
        if clashes:
            return Clash(merged, current[index], clashes)
        current[index] = merged
        draft = follow_renames(before, _valid(draft), section.name, index)
    _store(study, draft)
    return None


def _position(rows: list[dict[str, Any]], base: dict[str, Any] | None) -> int | None:
    if base is None:
        return None
    if base in rows:
        return rows.index(base)
    same_name = (
        n for n, row in enumerate(rows) if "name" in row and row["name"] == base.get("name")
    )
    return next(same_name, None)


@transaction.atomic
def arrange(study: Study, section: Section, handle: str, verb: str, seen: int) -> None:
    """Move, copy or remove a part. A second click finds the list changed, and does nothing.

    `seen` is the list's length for a copy, and otherwise the part's position.
    """
    design = draft_of(locked(study))
    parts = getattr(design, section.name)
    index = next((n for n, part in enumerate(parts) if handle_of(part) == handle), None)
    if index is None or seen != (len(parts) if verb == "copy" else index):
        raise InputError(_("The list had already changed. This is how it stands now."))
    draft = design.model_dump(mode="json")
    rows = draft[section.name]
    if verb == "copy":
        rows.insert(index + 1, copy_of(parts[index], names_in_use(design)))
    elif verb == "remove":
        del rows[index]
    else:
        rows.insert(max(index + (-1 if verb == "up" else 1), 0), rows.pop(index))
    _store(study, draft)


@transaction.atomic
def replace_draft(study: Study, actor: User, design: Design, packed_media: Any = None) -> None:
    locked(study)
    if packed_media:
        media.unpack(study, packed_media, actor)
    _store(study, design.model_dump(mode="json"))


def translate(study: Study, language: str, translations: dict[str, dict[str, str]]) -> None:
    """For a study that is locked."""
    _store(study, study.draft | {"language": language, "translations": translations})


def _valid(draft: dict[str, Any]) -> Design:
    try:
        return Design.model_validate(draft)
    except ValidationError as error:
        why = problems_in(error, draft)[0].render(gettext)
        raise InputError(_("That cannot be saved. %(problem)s"), problem=why) from None


def _store(study: Study, draft: dict[str, Any]) -> None:
    design = _valid(draft)
    study.draft, study.title = design.model_dump(mode="json"), design.title
    study.save(update_fields=["draft", "title"])
