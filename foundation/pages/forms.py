import math
import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from foundation import pictures
from foundation.fields import LinesField, invalid_if_refused
from foundation.pages import colours

MAX_TEXT = 50_000


class MarkdownField(LinesField):
    def __init__(self, rows: int, **kwargs: Any) -> None:
        super().__init__(
            max_length=MAX_TEXT,
            widget=forms.Textarea({"rows": rows}),
            help_text=_(
                "Start a line with ## for a heading, or with - for a list. "
                "Write **bold**, and [a link](https://example.org)."
            ),
            **kwargs,
        )


class ColourField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false", "class": "colour-code"})

    def to_python(self, value: Any) -> str:
        digits = (super().to_python(value) or "").removeprefix("#").lower()
        if not re.fullmatch("([0-9a-f]{3}){0,2}", digits):
            raise forms.ValidationError(_("Enter a colour code like #1550b4."))
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        return digits and f"#{digits}"


class ColoursForm(forms.Form):
    masthead = ColourField(
        label=_("Colour of the top bar (optional)"),
        help_text=_("A code like #0c2a5b. Its text is white or black, so that it can be read."),
        required=False,
    )
    accent = ColourField(
        label=_("Colour of links and buttons (optional)"),
        help_text=_("A code like #1550b4. The dark theme uses a lighter tint of it."),
        required=False,
    )

    def clean_accent(self) -> str:
        accent: str = self.cleaned_data["accent"]
        if (
            accent
            and (found := colours.link_contrast(accent, colours.LIGHT)) < colours.TEXT_CONTRAST
        ):
            raise forms.ValidationError(
                _(
                    "Links in this colour would be hard to read: their contrast is %(found)s to 1, "
                    "and it must be %(needed)s. Try %(darker)s, a darker shade of it."
                )
                % {
                    "found": math.floor(found * 10) / 10,
                    "needed": colours.TEXT_CONTRAST,
                    "darker": colours.readable(accent, colours.LIGHT),
                }
            )
        return accent


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("Picture"),
        help_text=_("A PNG, JPEG, WebP or GIF of up to 5 MB. It is shown on white, by your name."),
        widget=forms.FileInput({"accept": pictures.ACCEPTED}),
        error_messages={"required": _("Choose a picture.")},
    )

    def clean_logo(self) -> pictures.Picture:
        with invalid_if_refused():
            return pictures.reencode(self.cleaned_data["logo"], longest_side=360, most_megabytes=5)


class StandardPageForm(forms.Form):
    text = MarkdownField(
        label=_("Text"), rows=24, error_messages={"required": _("Write the page’s text.")}
    )


class PageForm(StandardPageForm):
    title = forms.CharField(
        label=_("Title"), max_length=100, error_messages={"required": _("Enter a title.")}
    )
    in_footer = forms.BooleanField(
        label=_("Link it from the foot of every page"), required=False, initial=True
    )

    field_order = ["title"]
