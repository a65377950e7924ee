from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Model
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.languages import OFFERED
from foundation.languages.models import Translated
from foundation.languages.texts import Text, outdated, set_glossary, texts_of

audit.describe({"text.translated": gettext_lazy("Saved “%(subject)s” in %(language)s.")})


@dataclass(frozen=True)
class Entry:
    text: Text
    translation: str
    """Empty to remove it."""
    of: str
    """The fingerprint of the original that was translated."""


def save_translations(
    organisation: Organisation,
    actor: User,
    subject: Model,
    rows: Sequence[Translated],
    entries: Iterable[Entry],
    *,
    written_in: str,
    into: str,
) -> None:
    """Call in the transaction that read `rows`, which are all of the subject's."""
    before = [row.translations for row in rows]
    for row in rows:
        row.translations = row.translations | {"from": written_in}
    answered = set()
    for entry in entries:
        entry.text.write(into, entry.translation, entry.of)
        answered.add(entry.text.key)
    for row in rows:
        _forget_gone_names(row, into, answered)
    changed = [row for row, old in zip(rows, before, strict=True) if row.translations != old]
    for model in {type(row) for row in changed}:
        model.store_translations([row for row in changed if type(row) is model])
    if changed:
        audit.record(organisation, actor, "text.translated", subject, language=OFFERED[into].name)


def _forget_gone_names(row: Translated, language: str, answered: set[str]) -> None:
    """But not those of changed texts on other pages, which the translator has yet to check."""
    if glossary := row.glossary(language):
        texts = texts_of([row])
        wanted = {text.original for text in texts}
        waiting = outdated(texts, language).items()
        wanted |= {name for text, (name, _old) in waiting if text.key not in answered}
        set_glossary(row, language, {n: text for n, text in glossary.items() if n in wanted})
