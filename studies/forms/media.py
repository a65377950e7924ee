import re
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foundation.messages import InputError
from foundation.slugs import plain_slug
from studies.media.formats import MOST_MEGABYTES, prepare


class MediumForm(forms.Form):
    file = forms.FileField(
        label=_("Picture or video"),
        help_text=format_lazy(
            _("JPEG, PNG, WebP, GIF, MP4 or WebM, up to {size} MB."), size=MOST_MEGABYTES
        ),
    )
    description = forms.CharField(
        label=_("What it shows"),
        help_text=_("This is read out to people who cannot see it."),
        max_length=500,
    )
    name = forms.CharField(
        label=_("Short name (optional)"),
        help_text=_("Your text calls it by this name. Leave it empty to use the file's name."),
        max_length=40,
        required=False,
    )
    captions = forms.FileField(
        label=_("Captions for a video (optional)"),
        help_text=_("A WebVTT file (.vtt), for people who cannot hear it."),
        required=False,
    )

    def clean_captions(self) -> str:
        upload = self.cleaned_data["captions"]
        try:
            return str(upload.read().decode("utf-8-sig")) if upload else ""
        except UnicodeDecodeError as error:
            raise forms.ValidationError(_("Save the captions as UTF-8 text.")) from error

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if upload := given.get("file"):
            given["name"] = _short_name(given.get("name") or PurePath(upload.name).stem)
            try:
                given["content"] = prepare(upload)
            except InputError as refusal:
                self.add_error("file", refusal.render(gettext))
        return given


def _short_name(typed: str) -> str:
    name = "_".join(re.findall("[a-z0-9]+", plain_slug(typed)))
    return (name if name[:1].isalpha() else f"file_{name}")[:40].rstrip("_")
