"""People without an account: a code, carried by a private link, and a cookie that remembers them.

Both come from the person's secret and the site's key, so neither is stored, and a new secret
ends both.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol

from django import forms
from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext, gettext_lazy

from foundation import links
from foundation.access.codes import code_from, hash_code, keyed_hash
from foundation.access.throttle import WRONG_CODES, address_of
from foundation.access.views.forms import posted, refusal_in, status_of

COOKIE_LIFE = timedelta(days=90)


class Holder(Protocol):
    @property
    def pk(self) -> Any: ...
    @property
    def secret(self) -> str: ...


class Place(Protocol):
    """What people are invited to. Their pages all lie under its URL."""

    @property
    def key(self) -> str: ...
    def get_absolute_url(self) -> str: ...


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Your code"),
        help_text=gettext_lazy("From your invitation."),
        error_messages={"required": gettext_lazy("Enter your code.")},
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> str:
        """An invitation is a link, so without JavaScript that is what people paste."""
        typed: str = self.cleaned_data["code"]
        return typed.rpartition("#")[2]

    def refuse(self, request: HttpRequest) -> int:
        """Count a wrong code, and return the status to answer with."""
        if WRONG_CODES.allow(address_of(request)):
            self.add_error("code", gettext("That code is not right. Check it and try again."))
            return 422
        self.add_error("code", gettext("Too many wrong codes. Wait ten minutes."))
        return 429


def link_to(join_path: str, code: str) -> str:
    """The code follows "#", so it reaches no server log."""
    return f"{links.absolute(join_path)}#{code}"


@dataclass(frozen=True)
class Passes:
    purpose: str
    """Keeps one app's codes and cookies apart from another's."""

    def code(self, holder: Holder) -> str:
        return code_from(keyed_hash(f"{self.purpose}.invitation", holder.secret))

    def opened_by[H: Holder](self, typed: str, holders: Iterable[H]) -> H | None:
        digest = hash_code(typed)
        matches = (h for h in holders if constant_time_compare(digest, hash_code(self.code(h))))
        return next(matches, None)

    def admit(self, request: HttpRequest, typed: str, holders: QuerySet[Any]) -> Any:
        """The holder whom a code lets in, or None for a wrong code."""
        return self.opened_by(typed, holders)

    def cookie_name(self, place: Place) -> str:
        return f"{self.purpose}-{place.key}"

    def cookie_value(self, holder: Holder) -> str:
        return f"{holder.pk}.{keyed_hash(f'{self.purpose}.cookie', holder.secret)}"

    def remember(self, response: HttpResponseBase, place: Place, holder: Holder) -> None:
        response.set_cookie(
            self.cookie_name(place),
            self.cookie_value(holder),
            max_age=COOKIE_LIFE,
            path=place.get_absolute_url(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )

    def forget(self, response: HttpResponseBase, place: Place) -> None:
        path = place.get_absolute_url()
        response.delete_cookie(self.cookie_name(place), path=path, samesite="Lax")

    def remembered[M: Model](
        self, request: HttpRequest, place: Place, holders: QuerySet[M]
    ) -> M | None:
        value = request.COOKIES.get(self.cookie_name(place), "")
        number = value.partition(".")[0][:18]
        holder: Any = holders.filter(pk=number).first() if number.isdecimal() else None
        is_theirs = holder and constant_time_compare(value, self.cookie_value(holder))
        return holder if is_theirs else None

    def join_page(
        self,
        request: HttpRequest,
        place: Place,
        holders: QuerySet[Any],
        **context: object,
    ) -> HttpResponse:
        """Takes a code, and sends its holder to `place`. `context`: `organisation`, `lead`."""
        form = CodeForm(posted(request))
        status = status_of(form)
        if form.is_valid():
            with refusal_in(form, "code"):
                if holder := self.admit(request, form.cleaned_data["code"], holders):
                    response = redirect(place.get_absolute_url())
                    self.remember(response, place, holder)
                    return response
                status = form.refuse(request)
        present = self.remembered(request, place, holders)
        page = {"form": form, "present": present, "home": place.get_absolute_url()}
        return render(request, "access/code_page.html", page | context, status=status)
