from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from comfort.models import Upload
from foundation.messages import InputError, Message
from foundation.tables import TABLE_SUFFIXES


def worded(kept: Mapping[str, Any]) -> str:
    message = Message(kept["template"], kept["values"]).render(gettext)
    return InputError("%(cause)s", line=kept["line"], cause=message).render(gettext)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File of readings"),
        help_text=_("CSV or XLSX. You see what is in it before anything is added."),
        max_length=255,
        widget=forms.FileInput(attrs={"accept": ",".join(TABLE_SUFFIXES)}),
        error_messages={"required": _("Choose a file.")},
    )


class AnswersForm(forms.Form):
    """Only which zone a name means is filled in, from the file before. The rest can change."""

    def __init__(self, data: Any, upload: Upload) -> None:
        super().__init__(data)
        earlier = upload.building.uploads.filter(stage=Upload.Stage.STORED).first()
        self.keys = {f"answer_{number}": key for number, key in enumerate(upload.question)}
        for name, key in self.keys.items():
            question, is_zone = upload.question[key], key.startswith("zone ")
            choices = [(value, worded(text)) for value, text in question["choices"]]
            details = format_html_join(
                "", "<li>{}</li>", ([worded(d)] for d in question["details"])
            )
            self.fields[name] = forms.ChoiceField(
                label=worded(question["text"]),
                help_text=details and format_html("<ul>{}</ul>", details),
                choices=[("", ""), *choices] if is_zone else choices,
                widget=forms.Select if is_zone else forms.RadioSelect,
                initial=earlier.answers.get(key) if earlier and is_zone else None,
                error_messages={"required": _("Choose an answer.")},
            )

    @property
    def answers(self) -> dict[str, str]:
        return {key: self.cleaned_data[name] for name, key in self.keys.items()}
