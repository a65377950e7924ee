from typing import Any

from django import forms

from foundation.languages.models import Translated


class NamedChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """For rows whose names are among those that `owner` translates."""

    owner: Translated

    def label_from_instance(self, obj: Any) -> str:
        return self.owner.named(str(obj))
