from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from foundation.access.views.forms import refusal_in
from foundation.languages import OFFERED
from foundation.languages.actions import Entry
from foundation.languages.models import fingerprint
from foundation.languages.texts import Text


class TranslationForm(forms.Form):
    """A box for each text. It remembers which original the translator was shown."""

    written_in = forms.ChoiceField(
        label=gettext_lazy("The original is written in"),
        help_text=gettext_lazy("Screen readers need this to say it properly."),
        choices=[(code, name) for code, name in settings.LANGUAGES if "-" not in code],
    )

    def __init__(
        self,
        data: QueryDict | None,
        texts: Sequence[Text],
        outdated: Mapping[Text, tuple[str, str]],
        into: str,
        written_in: str,
    ) -> None:
        super().__init__(data, initial={"written_in": written_in})
        self.into, self.texts = into, texts
        for text in texts:
            self.fields[text.key] = self._box(text, outdated.get(text, ("", ""))[1])
            self.fields[f"{text.key}-of"] = forms.CharField(
                widget=forms.HiddenInput,
                initial=fingerprint(text.original),
                max_length=16,
                required=False,
            )

    def _box(self, text: Text, outdated: str) -> forms.CharField:
        attributes = {"lang": self.into}
        changed = gettext("%(text)s (the original has changed: check it, then save)")
        return forms.CharField(
            label=changed % {"text": text.label} if outdated else text.label,
            help_text="" if text.is_line else text.original,
            initial=outdated or text.translation(self.into),
            required=False,
            max_length=text.longest,
            widget=forms.TextInput(attributes)
            if text.is_line
            else forms.Textarea({"rows": 4, **attributes}),
        )

    def clean(self) -> dict[str, Any]:
        entries = self.entries()
        if self.cleaned_data.get("written_in") == self.into and any(e.translation for e in entries):
            problem = gettext("These are translations into %(name)s. Choose another language.")
            self.add_error("written_in", problem % {"name": OFFERED[self.into].name})
        names = [entry for entry in entries if not entry.text.field]
        for entry in (entry for entry in names if entry.translation):
            with refusal_in(self, entry.text.key):
                entry.text.row.check_name(entry.text.original, entry.translation)
        self._refuse_namesakes(names)
        return self.cleaned_data

    def _refuse_namesakes(self, entries: Sequence[Entry]) -> None:
        """Readers must be able to tell apart what they choose between."""
        problem = gettext("“%(other)s” would read the same. Word one of them differently.")
        for row in {entry.text.row for entry in entries}:
            own = {entry.text.original: entry for entry in entries if entry.text.row is row}
            glossary = row.glossary(self.into) | {n: e.translation for n, e in own.items()}
            for names in row.name_lists():
                seen: dict[str, str] = {}
                for name in names:
                    first = seen.setdefault((glossary.get(name) or name).casefold(), name)
                    if first.casefold() == name.casefold():
                        continue
                    here, other = (name, first) if name in own else (first, name)
                    if here in own and own[here].text.key not in self.errors:
                        self.add_error(own[here].text.key, problem % {"other": other})

    def entries(self) -> list[Entry]:
        """A text added since the page was drawn has no box, and is left as it is."""
        given = self.cleaned_data
        return [
            Entry(text, " ".join(typed.split()) if text.is_line else typed, original)
            for text in self.texts
            if (typed := given.get(text.key)) is not None
            and (original := given.get(f"{text.key}-of"))
        ]
