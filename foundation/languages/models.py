"""What organisers write, in more than one language."""

import hashlib

from django.db import models
from django.utils.html import format_html

from foundation.languages import readers_language


class Wording(str):
    """Text that knows its language, where that is not the page's."""

    language = ""

    @property
    def lang(self) -> str:
        """For templates: `<h1{{ title.lang }}>`."""
        return format_html(' lang="{}"', self.language) if self.language else ""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Translatable(models.Model):
    """The columns hold the original, which counts, files and the log use. Pages ask `shown`."""

    translations = models.JSONField(default=dict, blank=True)
    """`{"from": "pl", "de": {"title": {"text": …, "of": the original's fingerprint}}}`.

    In the row itself, so that it costs no query, and is copied and frozen with the row.
    """

    TRANSLATED: tuple[str, ...] = ("title", "description")

    class Meta:
        abstract = True

    def translation(self, field: str, language: str) -> str:
        """Empty if there is none, or if the original has changed since it was written."""
        entry = self.translations.get(language, {}).get(field)
        return entry["text"] if entry and entry["of"] == fingerprint(getattr(self, field)) else ""

    def current_translations(self) -> dict[str, dict[str, str]]:
        """By language, then by field."""
        by_language = {
            language: {f: text for f in self.TRANSLATED if (text := self.translation(f, language))}
            for language in sorted(self.translations.keys() - {"from"})
        }
        return {language: texts for language, texts in by_language.items() if texts}

    def shown(self, field: str) -> Wording:
        """In the reader's language, or else as it was first written."""
        original = Wording(getattr(self, field))
        if not self.translations or field not in self.TRANSLATED:
            return original
        if self.translations["from"] == (language := readers_language()):
            return original
        original.language = self.translations["from"]
        return Wording(self.translation(field, language)) or original

    def shown_name(self) -> str:
        """What `str` gives, for the reader."""
        return self.shown("title")
