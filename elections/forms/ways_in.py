from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.electorate.sealing import seal
from elections.electorate.ways import conflicts
from elections.models import WaysIn
from foundation import mail
from foundation.messages import InputError

WAYS = {
    "codes": (
        _("Printed codes"),
        _("Letters or cards for the people on a roll, or codes with no names to hand out."),
    ),
    "links": (_("A link by email"), _("For the people on a roll. You can send reminders too.")),
    "identity": (
        _("Identity number and date of birth"),
        _("Checked against a roll. Anyone who knows both, such as a relative, can vote with them."),
    ),
    "sign_in": (
        _("Signing in with an account"),
        _("At your own sign-in service, through OpenID Connect."),
    ),
    "open_poll": (
        _("An open poll"),
        _("Anyone can vote, once in each browser. It is easy to cheat, so it cannot be binding."),
    ),
}
PROVIDER_FIELDS = ("provider_name", "issuer", "client_id", "secret", "match", "claim", "scopes")


def _text(label: Any, hint: Any = "", most: int = 200) -> forms.CharField:
    return forms.CharField(label=label, help_text=hint, max_length=most, required=False)


def _secret(hint: Any, *, required: bool) -> forms.CharField:
    return forms.CharField(
        label=_("Client secret"),
        help_text=hint,
        max_length=1000,
        required=required,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class ClientSecretForm(forms.Form):
    secret = _secret(_("It is used from now on, so try signing in afterwards."), required=True)


class WaysInForm(forms.Form):
    identity_label = _text(
        _("What voters call their identity number (optional)"),
        _("For example, “Member number” or “PESEL”."),
        80,
    )
    provider_name = _text(_("What voters call the service"), _("For example, “City account”."), 80)
    issuer = _text(_("Issuer address"), _("It starts with https://"), 500)
    client_id = _text(_("Client ID"), most=500)
    secret = _secret(
        _("We never show it again. Leave this empty to keep the one that is saved."), required=False
    )
    match = forms.ChoiceField(
        label=_("Who may vote by signing in?"),
        choices=WaysIn.Match,
        required=False,
        widget=forms.RadioSelect,
    )
    claim = _text(
        _("Claim that holds the number"),
        _("Only for matching by number. Choose one that people cannot change themselves."),
    )
    scopes = _text(_("Further scopes (optional)"), _("With spaces between them."))

    def __init__(self, saved: WaysIn, data: QueryDict | None) -> None:
        super().__init__(data, initial=forms.model_to_dict(saved))
        self.saved = saved
        for way, (label, hint) in WAYS.items():
            self.fields[way] = forms.BooleanField(label=label, help_text=hint, required=False)
        self.order_fields([*WAYS])

    def ways(self) -> list[forms.BoundField]:
        return [self[way] for way in WAYS]

    def provider_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in PROVIDER_FIELDS]

    def clean(self) -> dict[str, Any]:
        """Gives the columns of `WaysIn`."""
        data = self.cleaned_data
        if self.errors:
            return data
        secret = data.pop("secret")
        data["match"] = data["match"] or WaysIn.Match.EMAIL
        for conflict in conflicts(WaysIn(election=self.saved.election, **data)):
            raise forms.ValidationError(conflict.render(gettext))
        if data["links"] and not mail.is_set_up():
            self.add_error("links", _("This site cannot send email yet. Ask those who run it."))
        if data["sign_in"]:
            self._check_provider(data, secret)
        else:
            data["sealed_secret"] = ""
        return data

    def _check_provider(self, data: dict[str, Any], secret: str) -> None:
        from elections.electorate.openid import discover

        needed = ["provider_name", "issuer", "client_id"]
        for name in needed + (["claim"] if data["match"] == WaysIn.Match.CLAIM else []):
            if not data[name]:
                self.add_error(name, _("Fill this in, so that people can sign in."))
        if secret:
            data["sealed_secret"] = seal(secret.encode()).hex()
        # Otherwise anyone who can edit the vote could have the saved secret sent to themselves.
        elif not self.saved.sealed_secret or data.get("issuer") != self.saved.issuer:
            self.add_error("secret", _("Enter the client secret for this issuer."))
        if data.get("claim") == "email" and data["match"] == WaysIn.Match.CLAIM:
            self.add_error("claim", _("To match by email address, choose that above."))
        if self.errors:
            return
        try:
            data["provider"] = discover(data["issuer"])
        except InputError as error:
            self.add_error("issuer", error.render(gettext))
