"""One thing to translate: a row's field, or one of its names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy

from foundation.languages.models import NAMES, Translated, fingerprint

LONGEST_TITLE = 500
LONGEST_TEXT = 50_000
_LONGEST_LABEL = 120
_FEWEST_WORDS_TO_RECOGNISE = 5
_LINES = ("title", "name")
_FIELDS = {
    "agenda": gettext_lazy("agenda"),
    "description": gettext_lazy("description"),
    "introduction": gettext_lazy("introduction"),
    "rules": gettext_lazy("rules"),
    "text": gettext_lazy("text"),
}


@dataclass(frozen=True, eq=False)
class Text:
    row: Translated
    original: str
    field: str = ""
    """Empty for a name."""

    @property
    def key(self) -> str:
        row = f"{type(self.row).__name__.lower()}-{getattr(self.row, 'pk', 0)}"
        return f"{row}-{self.field or fingerprint(self.original)}"

    @property
    def is_line(self) -> bool:
        if self.field:
            return self.field in _LINES
        return "\n" not in self.original and len(self.original) <= _LONGEST_LABEL

    @property
    def label(self) -> str:
        if self.is_line:
            return self.original
        if self.field:
            return f"{self.row}: {_FIELDS[self.field]}"
        return Truncator(" ".join(self.original.split())).chars(40)

    @property
    def longest(self) -> int:
        if not self.field:
            return self.row.LONGEST_NAME
        return LONGEST_TITLE if self.is_line else LONGEST_TEXT

    def translation(self, language: str) -> str:
        if self.field:
            return self.row.translation(self.field, language)
        return self.row.glossary(language).get(self.original, "")

    def write(self, language: str, text: str, of: str) -> None:
        """`of` is the fingerprint of what was translated. An empty text removes."""
        if not self.field:
            set_glossary(self.row, language, self.row.glossary(language) | {self.original: text})
            return
        stored = self.row.translations
        fields = stored.get(language, {}) | {self.field: {"text": text, "of": of}}
        kept = {field: entry for field, entry in fields.items() if entry["text"]}
        self.row.translations = stored | {language: kept}


def set_glossary(row: Translated, language: str, glossary: dict[str, str]) -> None:
    kept = {name: text for name, text in glossary.items() if text}
    by_language = row.translations.get(NAMES, {}) | {language: kept}
    row.translations = row.translations | {NAMES: {k: v for k, v in by_language.items() if v}}


def texts_of(rows: Iterable[Translated]) -> list[Text]:
    found = []
    for row in rows:
        found += [Text(row, text, f) for f in row.TRANSLATED if (text := getattr(row, f))]
        found += [Text(row, name) for name in row.names()]
    return found


def outdated(texts: Sequence[Text], language: str) -> dict[Text, tuple[str, str]]:
    """For each text that has changed since it was translated: its old name, and that translation.

    A name has no place of its own, so a long one is known again by sharing most of its words.
    """
    found = {}
    current = {text.original for text in texts if not text.field}
    gone = {
        name: (words, translation)
        for row in {text.row for text in texts if not text.field}
        for name, translation in row.glossary(language).items()
        if name not in current and len(words := set(name.split())) >= _FEWEST_WORDS_TO_RECOGNISE
    }
    for text in (text for text in texts if not text.translation(language)):
        if entry := text.row.translations.get(language, {}).get(text.field):
            found[text] = ("", entry["text"])
        elif gone and not text.field:
            words = set(text.original.split())
            share, name = max((len(words & w) / len(words | w), n) for n, (w, _t) in gone.items())
            if share > 0.5:
                found[text] = (name, gone[name][1])
    return found
