"""The participant's forms."""

import unicodedata

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from deliberation.models import Deliberation, Participant, Stage
from deliberation.polls import most_choices, options_for
from elections.formatting import money
from elections.forms.codes import secret_field
from elections.models import Option

_JOINERS = "\u200c\u200d"  # Part of the spelling in Persian and in Indian scripts.


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("What should the others call you?"),
        help_text=_("A first name or a made-up one is fine."),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "nickname"}),
        error_messages={"required": _("Enter a name.")},
    )
    call_email = forms.EmailField(
        label=_("The email address that you use for video calls (optional)"),
        help_text=_("Only the staff see it. They use it to put you in your group’s call."),
        required=False,
        max_length=254,
    )
    secret = secret_field()
    """Stands for someone who came by a link, so that a double click makes one person."""

    def __init__(
        self, deliberation: Deliberation, data: QueryDict | None, me: Participant | None = None
    ) -> None:
        super().__init__(data)
        self.others = deliberation.participants.exclude(pk__in=[me.pk] if me else [])
        if not deliberation.video_link:
            del self.fields["call_email"]

    def clean_name(self) -> str:
        """Without the unseen marks that would turn a line round, or pass for another's name."""
        spaced = " ".join(self.cleaned_data["name"].split())
        seen = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
        name = "".join(seen).strip()
        if not any(map(str.isalnum, name)):
            raise forms.ValidationError(_("Enter a name with a letter or a number in it."))
        if _plain(name) in map(_plain, self.others.values_list("name", flat=True)):
            raise forms.ValidationError(
                _("Somebody here has that name. Add a letter or a word to yours.")
            )
        return name


class PollForm(forms.Form):
    def __init__(self, participant: Participant, stage: Stage, data: QueryDict | None) -> None:
        super().__init__(data)
        most = most_choices(stage)
        currency = participant.deliberation.election.currency
        self.fields["approved"] = forms.MultipleChoiceField(
            label=_("Which would you choose today?"),
            help_text=_("Tick up to %(most)s.") % {"most": most}
            if most
            else _("Tick all that you like."),
            choices=[(o.key, _label(o, currency)) for o in options_for(participant, stage)],
            required="none" not in self.data,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": _("Tick at least one, or press “None of these”."),
                "invalid_choice": _("One of your choices has just been taken away. Send it again."),
            },
        )

    def clean_approved(self) -> list[str]:
        keys: list[str] = self.cleaned_data["approved"]
        if keys and "none" in self.data:
            raise forms.ValidationError(_("To choose none of these, take your ticks off first."))
        return keys


def _plain(name: str) -> str:
    return (
        unicodedata.normalize("NFKC", name).casefold().translate(dict.fromkeys(map(ord, _JOINERS)))
    )


def _label(option: Option, currency: str) -> str:
    cost = money(option.cost, currency) if option.contest.for_budget else ""
    return format_html(
        '<span><strong>{}</strong> <span class="choice__hint">{}</span>'
        '<span class="hint choice__hint">{}</span></span>',
        option.shown("title").marked,
        cost,
        option.shown("description").marked,
    )
