"""A design at a glance, with the way to each part's form."""

from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext

from studies.builder.sections import ABOUT, handle_of, sections
from studies.definition.design import Design
from studies.definition.faults import Problem
from studies.definition.rules import Rule
from studies.definition.shapes import fields_of
from studies.definition.spec import Spec
from studies.definition.words import FIELDS as TRANSLATING
from studies.describing import kind_title, label_of, settings_of
from studies.models import Study


def _address(study: Study, name: str, *further: str) -> str:
    return reverse(f"studies:{name}", args=[study.organisation.slug, study.key, *further])


def address_of(study: Study, design: Design, problem: Problem) -> str:
    """Where to mend it."""
    match problem.place:
        case (str(section), int(index), *_):
            return _address(study, "edit_part", section, handle_of(getattr(design, section)[index]))
        case (str(section), *_):
            return f"#{section}"
    return _address(study, "media")


def of(study: Study, design: Design, problems: list[Problem]) -> list[dict[str, Any]]:
    faulty = {problem.place[:2] for problem in problems}
    found = []
    for name, section in sections().items():
        entry: dict[str, Any] = {"section": section, "address": _address(study, "edit", name)}
        if section.is_list:
            entry["rows"] = [
                _row(study, name, part) | {"is_faulty": (name, index) in faulty}
                for index, part in enumerate(getattr(design, name))
            ]
        elif name == ABOUT:
            entry["settings"] = settings_of(
                design, {*sections(), "format", *TRANSLATING}, usual_too=True
            )
        else:
            entry["settings"] = settings_of(getattr(design, name), usual_too=True)
        found.append(entry)
    return found


def _row(study: Study, section: str, part: Spec) -> dict[str, Any]:
    fields = fields_of(type(part))
    long = {n for n, (_info, s) in fields.items() if s.is_prose}
    listed = {n for n, (_info, s) in fields.items() if s.item and s.item.spec not in (None, Rule)}
    notes = [
        f"{gettext(info.title or name)}: {' · '.join(label_of(vars(row)) for row in rows)}"
        for name, (info, _shape) in fields.items()
        if name in listed and (rows := getattr(part, name))
    ]
    notes += [
        f"{label}: {'; '.join(lines)}"
        for label, lines in settings_of(part, {*long, *listed, "name", "title", "label"})
    ]
    handle = handle_of(part)
    return {
        "handle": handle,
        "heading": label_of(vars(part)) or handle,
        "kind": kind_title(type(part)),
        "name": getattr(part, "name", ""),
        "notes": [Truncator(note).chars(140) for note in notes[:5]],
        "address": _address(study, "edit_part", section, handle),
        "arrange": _address(study, "arrange", section, handle),
    }
