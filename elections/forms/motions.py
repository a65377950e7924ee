"""What a motion needs in order to pass."""

import re
from fractions import Fraction

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.engine.motions import Terms
from elections.forms.fields import MAX_COUNT
from elections.models import Contest
from foundation.fields import invalid_if_refused

COMPARISONS = [("more", _("More than")), ("least", _("At least"))]


class TermsForm(forms.Form):
    majority_is = forms.ChoiceField(
        label=_("To pass, the votes in favour must be"),
        choices=COMPARISONS,
        widget=forms.RadioSelect,
    )
    majority = forms.CharField(
        label=_("This part of the votes"),
        help_text=_("Such as 1/2, 2/3 or 60%."),
        max_length=20,
        error_messages={"required": _("Enter a part, such as 1/2.")},
    )
    abstentions_count = forms.BooleanField(
        label=_("Count abstentions among those votes"),
        help_text=_("Abstaining then has the same effect as voting against."),
        required=False,
    )
    quorum_is = forms.ChoiceField(
        label=_("The people who take part must be"), choices=COMPARISONS, widget=forms.RadioSelect
    )
    quorum = forms.CharField(
        label=_("This many (optional)"),
        help_text=_(
            "A number such as 25, or a part of those entitled such as 1/3 or 20%. "
            "Leave it empty for no quorum."
        ),
        max_length=20,
        required=False,
    )
    entitled = forms.IntegerField(
        label=_("People entitled to vote"),
        help_text=_("Needed only if the quorum is a part. Count people, and not spare codes."),
        min_value=1,
        max_value=MAX_COUNT,
        required=False,
    )

    def __init__(self, motion: Contest, data: QueryDict | None) -> None:
        terms = motion.motion_terms()
        initial = {
            "majority_is": "more" if terms.strict else "least",
            "majority": _written(terms.majority),
            "abstentions_count": terms.abstentions_count,
            "quorum_is": "more" if terms.quorum_strict else "least",
            "quorum": _written(terms.quorum_part) if terms.quorum_part else terms.quorum or "",
            "entitled": terms.entitled or None,
        }
        super().__init__(data, initial=initial)

    def clean_majority(self) -> Fraction:
        return _part(self.cleaned_data["majority"])

    def clean_quorum(self) -> int | Fraction:
        text = self.cleaned_data["quorum"]
        return int(text or 0) if re.fullmatch(r"\d{0,9}", text) else _part(text)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        quorum, is_strict = data["quorum"], data["quorum_is"] == "more"
        is_part = isinstance(quorum, Fraction)
        with invalid_if_refused():
            self.terms = Terms(
                majority=data["majority"],
                strict=data["majority_is"] == "more",
                abstentions_count=data["abstentions_count"],
                quorum=0 if is_part or not quorum else quorum + is_strict,
                quorum_part=quorum if is_part else Fraction(0),
                quorum_strict=is_part and is_strict,
                entitled=data["entitled"] or 0,
            )
        if 0 < self.terms.entitled < self.terms.voters_needed:
            self.add_error("quorum", _("That is more people than are entitled to vote."))

    @property
    def settings(self) -> dict[str, object]:
        return {"terms": self.terms.to_json()}


def _part(text: str) -> Fraction:
    text, part = "".join(text.split()), Fraction(0)
    if re.fullmatch(r"\d+/[1-9]\d*", text):
        part = Fraction(text)
    elif re.fullmatch(r"\d+([.,]\d+)?%", text):
        part = Fraction(text[:-1].replace(",", ".")) / 100
    if not 0 < part <= 1:
        raise forms.ValidationError(gettext("Enter a part of the whole, such as 2/3 or 60%."))
    return part


def _written(part: Fraction) -> str:
    return f"{part * 100}%" if part.denominator in (1, 10, 20, 25, 50, 100) else str(part)
