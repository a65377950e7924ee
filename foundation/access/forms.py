from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from foundation.access.models import User
from foundation.access.throttle import Limit, address_of

PASSWORDS_FROM_ONE_ADDRESS = Limit("password", attempts=10, window=timedelta(minutes=15))
PASSWORDS_FROM_ANYWHERE = Limit("password-anywhere", attempts=100, window=timedelta(minutes=15))


def _check_password(request: HttpRequest, email: str, password: str) -> User | None:
    """The account, if the password is right. Guessing from one address locks out only that one."""
    account = User.normalize_username(email).lower()
    here = f"{account} {address_of(request)}"
    if not (PASSWORDS_FROM_ONE_ADDRESS.allow(here) and PASSWORDS_FROM_ANYWHERE.allow(account)):
        raise forms.ValidationError(
            _("There have been too many wrong passwords. Wait 15 minutes, then try again."),
            code="throttled",
        )
    user = authenticate(request, username=account, password=password)
    if user:
        PASSWORDS_FROM_ONE_ADDRESS.clear(here)
        PASSWORDS_FROM_ANYWHERE.clear(account)
    return user


def email_field(if_empty: Any = None, autocomplete: str = "username") -> forms.EmailField:
    return forms.EmailField(
        label=_("Email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": autocomplete, "spellcheck": "false"}),
        error_messages={
            "required": if_empty or _("Enter your email address."),
            "invalid": _("Enter an email address like name@example.org."),
        },
    )


def _password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
        error_messages={"required": _("Enter a password.")},
    )


class SignInForm(forms.Form):
    email = email_field()
    password = _password_field(_("Password"), "current-password")

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request
        self.user: User | None = None

    def clean(self) -> None:
        if not self.errors:
            self.user = _check_password(self.request, **self.cleaned_data)
            if self.user is None:
                raise forms.ValidationError(_("The email address or the password is not right."))


class NewPasswordForm(forms.Form):
    password = _password_field(
        _("New password"),
        "new-password",
        _("Use at least 12 characters. Three or four unrelated words work well."),
    )
    password_again = _password_field(_("New password again"), "new-password")

    def account(self) -> User:
        """Whose password this is: it must not be much like their name or address."""
        raise NotImplementedError

    def clean(self) -> None:
        password = self.cleaned_data.get("password")
        if not password:
            return
        try:
            password_validation.validate_password(password, self.account())
        except forms.ValidationError as error:
            self.add_error("password", error)
        if self.cleaned_data.get("password_again", password) != password:
            self.add_error("password_again", _("The two passwords are not the same."))


class CurrentPasswordForm(forms.Form):
    current_password = _password_field(_("Current password"), "current-password")

    def __init__(self, request: HttpRequest, user: User, data: Any) -> None:
        super().__init__(data)
        self.request = request
        self.user = user

    def clean_current_password(self) -> None:
        typed = self.cleaned_data["current_password"]
        if not _check_password(self.request, self.user.email, typed):
            raise forms.ValidationError(_("This is not your current password."))


class ChangePasswordForm(CurrentPasswordForm, NewPasswordForm):
    field_order = ["current_password"]

    def account(self) -> User:
        return self.user


def name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Your name"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "name"}),
        error_messages={"required": _("Enter your name.")},
    )


class FirstOwnerForm(NewPasswordForm):
    name = name_field()
    email = email_field()
    field_order = ["name", "email"]

    def account(self) -> User:
        return User(
            email=self.cleaned_data.get("email", ""), name=self.cleaned_data.get("name", "")
        )


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    # Some systems keep stray files among the zones, such as build/etc/localtime.
    named = (zone for zone in available_timezones() if "/" in zone and zone[0].isupper())
    places = (zone for zone in named if not zone.startswith("Etc/"))
    # Nothing is chosen at first: a zone left at a default would close votes at the wrong hour.
    return [(zone, zone.replace("_", " ")) for zone in ["", *sorted(places), "UTC"]]


@cache
def currency_choices() -> list[tuple[str, str]]:
    in_use = {
        code
        for territory in get_global("territory_currencies")
        for code in get_territory_currencies(territory)
    }
    return [(code, f"{code} – {get_currency_name(code, locale='en')}") for code in sorted(in_use)]


class OrganisationForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the organisation"),
        help_text=_("Voters see this at the top of every page."),
        max_length=120,
        error_messages={"required": _("Enter the name of the organisation.")},
    )
    timezone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("New votes open and close by the clocks in this place."),
        choices=time_zone_choices,
        error_messages={"required": _("Choose the nearest city that keeps your time.")},
    )
    currency = forms.ChoiceField(
        label=_("Currency"),
        help_text=_("New budgets and costs are in this money."),
        choices=currency_choices,
        initial="EUR",
    )


class SettingsForm(OrganisationForm):
    retention_days = forms.IntegerField(
        label=_("Days to keep personal data"),
        help_text=_(
            "Voters' names and addresses are erased this many days after a vote ends. Allow time "
            "for a result to be challenged. A shorter time also applies to past votes."
        ),
        min_value=7,
        max_value=3650,
    )
