"""What organisers write, in more than one language."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from django.db import models
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from foundation.languages import readers_language

NAMES = "names"


class Wording(str):
    """Text that knows its language, where that is not the page's."""

    language = ""

    @property
    def lang(self) -> str:
        """For templates: `<h1{{ title.lang }}>`."""
        return format_html(' lang="{}"', self.language) if self.language else ""

    @property
    def marked(self) -> SafeString:
        """As HTML, for where it has no element of its own."""
        if self.language:
            return format_html("<span{}>{}</span>", self.lang, self)
        return conditional_escape(self)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Translated:
    """Counts, files and the log use the originals. Pages ask `shown` and `named`.

    `translations` holds the language of the originals, fields by language, and names by language:

        {"from": "pl",
         "de": {"title": {"text": "Haushalt", "of": the original's fingerprint}},
         "names": {"de": {"Zieleń": "Grünflächen"}}}
    """

    translations: Any
    TRANSLATED: tuple[str, ...] = ("title", "description")
    LONGEST_NAME: ClassVar[int] = 300
    """Of a name's translation."""

    @classmethod
    def store_translations(cls, rows: Sequence[Self]) -> None:
        raise NotImplementedError

    def name_lists(self) -> Iterable[Sequence[str]]:
        """Texts that have no field here, such as categories. Readers choose within each list."""
        return ()

    def check_name(self, name: str, translation: str) -> None:
        """Refuses with `InputError`."""

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.name_lists() for name in names if name))

    def glossary(self, language: str) -> dict[str, str]:
        """By original. It may hold names that have gone since."""
        found: dict[str, str] = self.translations.get(NAMES, {}).get(language, {})
        return found

    def translation(self, field: str, language: str) -> str:
        """Empty if there is none, or if the original has changed since it was written."""
        entry = self.translations.get(language, {}).get(field)
        return entry["text"] if entry and entry["of"] == fingerprint(getattr(self, field)) else ""

    def current_translations(self) -> dict[str, dict[str, Any]]:
        """By language, then by field. Names are under `names`."""
        by_language: dict[str, dict[str, Any]] = {
            language: {f: text for f in self.TRANSLATED if (text := self.translation(f, language))}
            for language in self.translations.keys() - {"from", NAMES}
        }
        names = self.names() if self.translations.get(NAMES) else []
        for language, known in self.translations.get(NAMES, {}).items():
            if current := {name: known[name] for name in names if name in known}:
                by_language.setdefault(language, {})[NAMES] = current
        return {language: texts for language, texts in sorted(by_language.items()) if texts}

    def shown(self, field: str) -> Wording:
        """In the reader's language, or else as it was first written."""
        original = Wording(getattr(self, field))
        if not self.translations or field not in self.TRANSLATED:
            return original
        if self.translations["from"] == (language := readers_language()):
            return original
        original.language = self.translations["from"]
        return Wording(self.translation(field, language)) or original

    def named(self, name: str) -> Wording:
        """The same, for one of `names`."""
        original = Wording(name)
        if not self.translations or self.translations["from"] == (language := readers_language()):
            return original
        original.language = self.translations["from"]
        return Wording(self.glossary(language).get(name, "")) or original

    def shown_name(self) -> str:
        """What `str` gives, for the reader."""
        return self.shown(self.TRANSLATED[0])


class Translatable(Translated, models.Model):
    translations = models.JSONField(default=dict, blank=True)
    """In the row itself, so that it costs no query, and is copied and frozen with the row."""

    class Meta:
        abstract = True

    @classmethod
    def store_translations(cls, rows: Sequence[Self]) -> None:
        cls._default_manager.bulk_update(rows, ["translations"], batch_size=200)
