"""The citizen's forms."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.actions.proposing import MOST_PICTURES
from budgets.forms.place import PLACE_FIELDS, PlaceForm
from budgets.models import Draft, Picture, Process, Proposal
from budgets.models.citizens import new_secret
from elections.engine.money import decimal_text
from elections.formatting import money
from elections.forms.fields import AmountField
from foundation import pictures
from foundation.fields import LinesField

PROPOSAL_FIELDS = ("title", "text", "category", "rough_cost", "signature", *PLACE_FIELDS)
MOST_TEXT = 5000


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Your email address"),
            max_length=254,
            widget=forms.EmailInput({"autocomplete": "email", "spellcheck": "false"}),
            **options,
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class SignInForm(forms.Form):
    email = AddressField(help_text=_("It is never shown on the site."))


class StoryField(LinesField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With `maxlength`, a browser silently cuts off the end of what is pasted.


class ProposalForm(PlaceForm):
    key = forms.CharField(widget=forms.HiddenInput, initial=new_secret)
    title = forms.CharField(
        label=_("Title"),
        help_text=_("A few words, such as “Benches along the river path”."),
        max_length=200,
        error_messages={"required": _("Give your proposal a title.")},
    )
    text = StoryField(
        label=_("What do you propose?"),
        help_text=_("Say what should be done, and whom it would help. Up to 5,000 characters."),
        max_length=MOST_TEXT,
        widget=forms.Textarea({"rows": 8}),
        error_messages={"required": _("Say what you propose.")},
    )
    category = forms.ChoiceField(label=_("Topic"), required=False)
    rough_cost = AmountField(label=_("Rough cost"), required=False)
    picture = forms.FileField(
        label=_("Add a picture"),
        required=False,
        widget=forms.FileInput(
            {"accept": pictures.ACCEPTED, "data-most-bytes": pictures.MOST_MEGABYTES * 10**6}
        ),
    )
    picture_description = forms.CharField(
        label=_("What does the picture show?"),
        help_text=_("This is read out to people who cannot see it."),
        max_length=200,
        required=False,
    )
    signature = forms.CharField(
        label=_("Name to show"),
        help_text=_("Your own or your group’s. Leave it empty to show no name."),
        max_length=100,
        required=False,
    )
    email = AddressField(
        help_text=_("We send a link to confirm it, then news of your proposal. It is never shown.")
    )

    def __init__(
        self, *args: Any, process: Process, draft: Draft | None, asks_email: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, process=process, **kwargs)
        self.pictures = list(draft.proposal.pictures.all()) if draft else []
        for place, picture in enumerate(self.pictures, 1):
            self.fields[f"shows_{picture.pk}"] = forms.CharField(
                label=gettext("What does picture %(number)s show?") % {"number": place},
                max_length=200,
                initial=picture.description,
                error_messages={"required": gettext("Describe it in a few words, or remove it.")},
            )
        self.fields["picture"].help_text = gettext(
            "If you like: up to %(count)s, of up to %(size)s MB each. We remove the location data "
            "that cameras add. Do not show people without asking them."
        ) % {"count": MOST_PICTURES, "size": pictures.MOST_MEGABYTES}
        hint = gettext("In %(currency)s. A guess is fine, or leave it empty.")
        self.fields["rough_cost"].help_text = hint % {"currency": process.currency}
        if process.highest_cost:
            self.fields["rough_cost"].help_text += f" {self._highest_cost()}"
        category = self.fields["category"]
        assert isinstance(category, forms.ChoiceField)
        topics = [(name, process.named(name)) for name in process.categories]
        category.choices = [("", gettext("No topic")), *topics]
        if not asks_email:
            del self.fields["email"]

    @classmethod
    def as_saved(cls, draft: Draft) -> "ProposalForm":
        process = draft.proposal.process
        return cls(values_of(draft), process=process, draft=draft, asks_email=False)

    @property
    def picture_rows(self) -> list[tuple[Picture, forms.BoundField]]:
        return [(picture, self[f"shows_{picture.pk}"]) for picture in self.pictures]

    @property
    def has_room_for_a_picture(self) -> bool:
        return len(self.pictures) < MOST_PICTURES

    @property
    def proposal_fields(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in PROPOSAL_FIELDS}

    def clean_rough_cost(self) -> Fraction | None:
        cost: Fraction | None = self.cleaned_data["rough_cost"]
        if cost and self.process.highest_cost and cost > self.process.highest_cost:
            raise forms.ValidationError(self._highest_cost())
        return cost

    def _highest_cost(self) -> str:
        most = money(self.process.highest_cost, self.process.currency)
        return gettext("A project can cost up to %(amount)s.") % {"amount": most}


def values_of(draft: Draft) -> dict[str, str]:
    shown = {
        f"shows_{picture.pk}": picture.description for picture in draft.proposal.pictures.all()
    }
    return {**draft.typed, **shown, "key": draft.key}


def typed_in(posted: Mapping[str, Any]) -> dict[str, str]:
    return {name: storable(posted.get(name, ""), 10 * MOST_TEXT) for name in PROPOSAL_FIELDS}


def storable(typed: str, most: int) -> str:
    return typed.replace("\0", "")[:most]  # PostgreSQL cannot store that character.


def typed_for(proposal: Proposal) -> dict[str, str]:
    values = {name: getattr(proposal, name) for name in PROPOSAL_FIELDS}
    values["district"] = proposal.district_id
    values["rough_cost"] = proposal.rough_cost and decimal_text(proposal.rough_cost)
    return {name: "" if value is None else str(value) for name, value in values.items()}
