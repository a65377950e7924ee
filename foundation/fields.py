"""Form fields that several apps need."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext

from foundation.messages import InputError
from foundation.tables.text import check_size


@contextmanager
def invalid_if_refused() -> Iterator[None]:
    """While a form is cleaned, a refusal becomes the error of the field or the form."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(error.render(gettext)) from None


class LinesField(forms.CharField):
    """A browser sends a line's end as two characters. It is kept, and counted, as one."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LimitedFileField(forms.FileField):
    def __init__(self, suffixes: Collection[str], max_bytes: int, **kwargs: Any) -> None:
        widget = forms.FileInput({"accept": ",".join(suffixes)})
        super().__init__(widget=widget, **kwargs)
        self.max_bytes = max_bytes

    def validate(self, value: "UploadedFile[bytes] | None") -> None:
        super().validate(value)
        with invalid_if_refused():
            check_size(value.size or 0 if value else 0, self.max_bytes)


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True
