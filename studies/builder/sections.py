"""The builder's sections: the study's own settings, and each field of it that holds parts."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from foundation.messages import _
from studies.definition import words
from studies.definition.design import Design
from studies.definition.shapes import Shape, fields_of
from studies.definition.spec import Spec

ABOUT = "about"
_WORDS = {
    ABOUT: (_("The title, and what people are told before they start."), ""),
    "steps": (_("The pages that people go through, in order."), _("Add a step")),
    "arms": (
        _("Each person is put in one arm at random. Steps can differ by arm."),
        _("Add an arm"),
    ),
    "within": (_("Each person repeats some steps under every condition."), _("Add a factor")),
    "scales": (_("Several answers, combined into one score."), _("Add a scale")),
    "quotas": (_("The most people you want of a given sort."), _("Add a quota")),
    "payment": (_("What people are paid, and bonuses."), ""),
    "exclusions": (_("Who is left out of the analysis. Their rows are only flagged."), ""),
    "comparisons": (_("The tests that you plan before any data comes in."), _("Add a comparison")),
    "bots": (_("How bots behave in a pilot."), ""),
}


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    shape: Shape
    """Of the part that one form edits."""
    is_list: bool = False

    @property
    def hint(self) -> str:
        return _WORDS.get(self.name, ("", ""))[0]

    @property
    def add_text(self) -> str:
        return _WORDS.get(self.name, ("", _("Add")))[1]

    def value_in(self, draft: dict[str, Any]) -> Any:
        if self.name == ABOUT:
            elsewhere = {*sections(), *words.FIELDS}
            return {name: value for name, value in draft.items() if name not in elsewhere}
        return draft[self.name]


def sections() -> dict[str, Section]:
    found = {ABOUT: Section(ABOUT, _("About the study"), Shape(spec=Design))}
    for name, (info, shape) in fields_of(Design).items():
        if (part := shape.item or shape).spec:
            found[name] = Section(name, info.title or name, part, is_list=bool(shape.item))
    return {name: found[name] for name in (*_WORDS, *found) if name in found}


def handle_of(part: Spec) -> str:
    """Names a part in an address. Unlike a position, it still fits after a colleague's move."""
    return getattr(part, "name", "") or sha256(part.model_dump_json().encode()).hexdigest()[:12]
