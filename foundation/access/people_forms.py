"""Forms about other people, and about proving who you are."""

from typing import Any

from django import forms
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from foundation.access import audit, second_factor
from foundation.access.forms import CurrentPasswordForm, NewPasswordForm, email_field, name_field
from foundation.access.models import AuditEntry, Organisation, User
from foundation.access.permissions import DESCRIPTIONS, Role

_VOTE = "elections.election"


def _role_choices() -> list[tuple[str, str]]:
    label = '<span><strong>{}</strong><br><span class="muted">{}</span></span>'
    return [(role.value, format_html(label, role.label, DESCRIPTIONS[role])) for role in Role]


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=_role_choices,
        coerce=Role,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose a role.")},
    )


class InvitationForm(RoleForm):
    email = email_field(_("Enter their email address."), autocomplete="off")
    field_order = ["email"]


class EmailForm(forms.Form):
    email = email_field(autocomplete="email")


class ResetForm(NewPasswordForm):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def account(self) -> User:
        return self.user


class NewcomerForm(ResetForm):
    name = name_field()
    field_order = ["name"]

    def account(self) -> User:
        return User(email=self.user.email, name=self.cleaned_data.get("name", ""))


def _code_field(help_text: Any, **attributes: str) -> forms.CharField:
    attributes |= {"autocomplete": "one-time-code", "spellcheck": "false", "class": "code"}
    return forms.CharField(
        label=_("Code"),
        help_text=help_text,
        max_length=60,
        widget=forms.TextInput(attributes),
        error_messages={"required": _("Enter the code.")},
    )


class CodeForm(forms.Form):
    code = _code_field(_("The 6 digits in your authenticator app, or one of your recovery codes."))


class PasswordAndCodeForm(CodeForm, CurrentPasswordForm):
    pass


class TurnOnForm(CurrentPasswordForm):
    code = _code_field(_("The 6 digits that the app shows now."), inputmode="numeric")
    field_order = ["code"]

    def __init__(self, request: HttpRequest, user: User, data: Any, key: str) -> None:
        super().__init__(request, user, data)
        self.key = key

    def clean_code(self) -> int:
        """The code's time step, so that it cannot be used again to sign in."""
        step = second_factor.step_of(self.key, self.cleaned_data["code"])
        if step is None:
            raise forms.ValidationError(
                _("This code is not right. Check that your phone's clock is, and try the next one.")
            )
        return step


class AuditFilterForm(forms.Form):
    vote = forms.ChoiceField(label=_("Vote"), required=False)
    person = forms.ModelChoiceField(
        User.objects.none(), label=_("Person"), required=False, empty_label=_("Everyone")
    )

    def __init__(self, organisation: Organisation, data: Any) -> None:
        super().__init__(data)
        self.log = AuditEntry.objects.filter(organisation=organisation)
        # From the log itself, so that a deleted vote or a former member can still be chosen.
        about_votes = self.log.filter(subject_type=_VOTE).order_by().values("subject_id")
        latest = self.log.filter(pk__in=about_votes.annotate(last=Max("pk")).values("last"))
        self.fields["vote"].choices = [  # type: ignore[attr-defined]
            ("", _("Everything")),
            *latest.values_list("subject_id", "subject_name"),
        ]
        known = Q(pk__in=self.log.values("actor")) | Q(
            pk__in=organisation.memberships.values("user")
        )
        people = User.objects.filter(known).order_by("is_erased", "name", "email")
        self.fields["person"].queryset = people  # type: ignore[attr-defined]

    def entries(self) -> QuerySet[AuditEntry]:
        if not self.is_valid():
            return self.log.none()
        entries = self.log
        if vote := self.cleaned_data["vote"]:
            entries = entries.filter(subject_type=_VOTE, subject_id=vote)
        if person := self.cleaned_data["person"]:
            entries = entries.filter(audit.involving(person))
        return entries
