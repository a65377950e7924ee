from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from foundation.languages import OFFERED
from foundation.languages.actions import Entry
from foundation.languages.models import Translatable, fingerprint

LONGEST_TITLE = 500
LONGEST_TEXT = 50_000
_NAMES = {
    "agenda": gettext_lazy("agenda"),
    "description": gettext_lazy("description"),
    "introduction": gettext_lazy("introduction"),
    "rules": gettext_lazy("rules"),
    "text": gettext_lazy("text"),
}


class TranslationForm(forms.Form):
    """A box for each text of `rows`. It remembers which original the translator was shown."""

    written_in = forms.ChoiceField(
        label=gettext_lazy("The original is written in"),
        help_text=gettext_lazy("Screen readers need this to say it properly."),
        choices=[(code, name) for code, name in settings.LANGUAGES if "-" not in code],
    )

    def __init__(
        self, data: QueryDict | None, rows: Sequence[Translatable], into: str, written_in: str
    ) -> None:
        super().__init__(data, initial={"written_in": written_in})
        self.into = into
        self.texts = {
            f"{row._meta.model_name}-{row.pk}-{field}": (row, field)
            for row in rows
            for field in row.TRANSLATED
            if getattr(row, field)
        }
        for name, (row, field) in self.texts.items():
            self.fields[name] = self._box(row, field)
            self.fields[f"{name}-of"] = forms.CharField(
                widget=forms.HiddenInput,
                initial=fingerprint(getattr(row, field)),
                max_length=16,
                required=False,
            )

    def _box(self, row: Translatable, field: str) -> forms.CharField:
        earlier = row.translations.get(self.into, {}).get(field, {}).get("text", "")
        is_title, attributes = field == "title", {"lang": self.into}
        box = forms.CharField(
            label=str(row) if is_title else f"{row}: {_NAMES[field]}",
            help_text="" if is_title else getattr(row, field),
            initial=earlier,
            required=False,
            max_length=LONGEST_TITLE if is_title else LONGEST_TEXT,
            widget=forms.TextInput(attributes)
            if is_title
            else forms.Textarea({"rows": 4, **attributes}),
        )
        if earlier and not row.translation(field, self.into):
            box.label = gettext("%(text)s (the original has changed: check it, then save)") % {
                "text": box.label
            }
        return box

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("written_in") == self.into and any(e.text for e in self.entries()):
            problem = gettext("These are translations into %(name)s. Choose another language.")
            self.add_error("written_in", problem % {"name": OFFERED[self.into].name})
        return self.cleaned_data

    def entries(self) -> list[Entry]:
        """A text added since the page was drawn has no box, and is left as it is."""
        given = self.cleaned_data
        return [
            Entry(row, field, " ".join(text.split()) if field == "title" else text, original)
            for name, (row, field) in self.texts.items()
            if (text := given.get(name)) is not None and (original := given.get(f"{name}-of"))
        ]
