from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Model
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.languages import OFFERED
from foundation.languages.models import Translatable

audit.describe({"text.translated": gettext_lazy("Saved “%(subject)s” in %(language)s.")})


@dataclass(frozen=True)
class Entry:
    row: Translatable
    field: str
    text: str
    """Empty to remove the translation."""
    of: str
    """The fingerprint of the original that was translated."""


def save_translations(
    organisation: Organisation,
    actor: User,
    subject: Model,
    rows: Sequence[Translatable],
    entries: Iterable[Entry],
    *,
    written_in: str,
    into: str,
) -> None:
    """Call in the transaction that read `rows`, which are all of the subject's."""
    before = [row.translations for row in rows]
    for row in rows:
        row.translations = row.translations | {"from": written_in}
    for entry in entries:
        texts = dict(entry.row.translations.get(into, {}))
        texts[entry.field] = {"text": entry.text, "of": entry.of}
        entry.row.translations[into] = {name: one for name, one in texts.items() if one["text"]}
    changed = [row for row, old in zip(rows, before, strict=True) if row.translations != old]
    for model in {type(row) for row in changed}:
        alike = [row for row in changed if type(row) is model]
        model._default_manager.bulk_update(alike, ["translations"], batch_size=200)
    if changed:
        audit.record(organisation, actor, "text.translated", subject, language=OFFERED[into].name)
