"""All that a design has participants read, and its translations. Data keeps the originals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from foundation.languages.models import NAMES, Translated, fingerprint
from foundation.languages.texts import LONGEST_TEXT
from foundation.messages import InputError, _
from studies import prose
from studies.definition.shapes import parts_of
from studies.definition.spec import Spec

if TYPE_CHECKING:
    from studies.definition.design import Design

FIELDS = ("language", "translations")
"""Of a design. They have a page of their own, outside the builder."""
_READ = {
    *("title", "text", "hint", "description", "agenda", "feedback", "statements", "right"),
    *("label", "labels", "low_label", "high_label", "unit", "options", "rows"),
}


class Words(Translated):
    """With no design, everything stays as it was written."""

    TRANSLATED = ()
    LONGEST_NAME = LONGEST_TEXT

    def __init__(self, design: "Design | None" = None) -> None:
        self.design = design
        self.translations = {}
        if design and design.language:
            self.translations = {"from": design.language, NAMES: design.translations}

    def name_lists(self) -> Iterable[Sequence[str]]:
        return self._lists

    @cached_property
    def _lists(self) -> list[Sequence[str]]:
        if (design := self.design) is None:
            return []
        lists: list[Sequence[str]] = [[design.title], [design.description], [design.contact]]
        for step in design.steps:
            for place, part in parts_of(step):
                lists += [] if "issues" in place else _read_in(part)
            if domain := getattr(step, "domain", None):
                lists += domain.name_lists()
        piped = {name for texts in lists for text in texts for name in prose.names_in(text)}
        for level in (*design.arms, *(c for factor in design.within for c in factor.conditions)):
            lists += [[v] for name, v in level.values.items() if name in piped and type(v) is str]
        return lists

    def check_name(self, name: str, translation: str) -> None:
        """Another pipe could show one arm what is meant for another."""
        if set(wanted := prose.names_in(name)) != set(prose.names_in(translation)):
            pipes = ", ".join(f"{{{{ {each} }}}}" for each in wanted)
            if wanted:
                raise InputError(
                    _("Pipe in just what the original does, spelt the same: %(names)s"), names=pipes
                )
            raise InputError(_("The original pipes nothing in, so its translation cannot."))

    def in_use(self) -> dict[str, dict[str, str]]:
        """By language, then by original, without those of texts that have gone."""
        return {language: texts[NAMES] for language, texts in self.current_translations().items()}

    def every_version(self, text: str) -> list[str]:
        by_language: Mapping[str, Mapping[str, str]] = self.translations.get(NAMES, {})
        return [
            text,
            *(known[text] for _code, known in sorted(by_language.items()) if text in known),
        ]

    def labels(self, joined: str) -> str:
        """One label, or several as answers and errors list them, or a deal's “issue: level”."""
        if (whole := self.named(joined)) != joined:
            return whole
        for mark in "; ", ": ":
            if mark in joined:
                return mark.join(map(self.labels, joined.split(mark)))
        return joined

    def for_row(self, **originals: str) -> dict[str, Any]:
        """The `translations` of another app's row, whose fields hold these texts."""
        found: dict[str, Any] = {"from": self.translations["from"]} if self.translations else {}
        for language, known in self.translations.get(NAMES, {}).items():
            found[language] = {
                field: {"text": known[text], "of": fingerprint(text)}
                for field, text in originals.items()
                if text in known
            }
        return found


AS_WRITTEN = Words()


def _read_in(part: Spec) -> Iterator[Sequence[str]]:
    for field in (field for field in type(part).model_fields if field in _READ):
        value = getattr(part, field)
        if isinstance(value, str):
            yield [value]
        elif field == "right":  # Two accepted answers may well translate alike.
            yield from ([answer] for answer in value)
        elif isinstance(value, tuple):
            yield [getattr(each, "label", None) or _title(each) for each in value]


def _title(part: Spec | str) -> str:
    return part if isinstance(part, str) else getattr(part, "title", "")
