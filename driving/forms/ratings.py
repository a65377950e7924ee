"""The three questions that follow a crossing."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from driving.engine.ratings import POINTS, TERMS, Ratings

_LABELS = {"speed": _("Speed"), "position": _("Progress"), "steering": _("Steering")}
QUESTIONS = {
    "speed": _("How was the car’s speed?"),
    "position": _("How was its progress along the street?"),
    "steering": _("How was its steering?"),
}
_RIGHT = _("Just right")
_BAD_TO_GOOD = (
    _("Very bad"),
    _("Bad"),
    _("A little bad"),
    _("Neither bad nor good"),
    _("A little good"),
    _("Good"),
    _("Very good"),
)
WORDS = {
    "just_right": {
        "speed": (
            _("Much too slow"),
            _("Too slow"),
            _("A little too slow"),
            _RIGHT,
            _("A little too fast"),
            _("Too fast"),
            _("Much too fast"),
        ),
        "position": (
            _("Hung back far too much"),
            _("Hung back too much"),
            _("Hung back a little"),
            _RIGHT,
            _("Pressed on a little"),
            _("Pressed on too much"),
            _("Pressed on far too much"),
        ),
        "steering": (
            _("Much too stiff"),
            _("Too stiff"),
            _("A little too stiff"),
            _RIGHT,
            _("A little too jerky"),
            _("Too jerky"),
            _("Much too jerky"),
        ),
    },
    "bad_good": dict.fromkeys(TERMS, _BAD_TO_GOOD),
}
"""For each scale and term, the words of the seven points."""
_HINTS = {
    "position": _("Did it wait when it could have gone, or go when it should have waited?"),
    "steering": _("Stiff means that it turned too little. Jerky means that it turned too much."),
}
_LONGEST_MS = 24 * 60 * 60 * 1000


class RatingsForm(forms.Form):
    """Shown by driving/ratings.html, which takes it as `ratings_form`."""

    def __init__(self, scale: str, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for term in TERMS:
            self.fields[term] = forms.TypedChoiceField(
                label=_LABELS[term],
                help_text=_HINTS.get(term, "") if scale == "just_right" else "",
                choices=list(zip(POINTS, WORDS[scale][term], strict=True)),
                coerce=int,
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(
                    ("required", "invalid_choice"), _("Choose one of the seven answers.")
                ),
            )
            self.fields[f"{term}_ms"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def questions(self) -> list[tuple[forms.BoundField, StrOrPromise]]:
        """A list of errors uses the fields' labels, which are shorter."""
        return [(self[term], QUESTIONS[term]) for term in TERMS]

    @property
    def ratings(self) -> Ratings:
        return Ratings(*(self.cleaned_data[term] for term in TERMS))

    @property
    def answer_times(self) -> dict[str, int]:
        """Milliseconds from showing the questions to each answer, where the browser timed it.

        A time that makes no sense is dropped: the person could not mend a hidden field.
        """
        sent = {term: self.cleaned_data[f"{term}_ms"] for term in TERMS}
        return {
            term: int(ms)
            for term, ms in sent.items()
            if ms.isdecimal() and len(ms) < 10 and int(ms) <= _LONGEST_MS
        }
