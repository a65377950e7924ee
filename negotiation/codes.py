"""A party's two codes, and the cookie that keeps them signed in.

The organiser sees the invitation, which works once. Only the party sees the way back.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from foundation import links
from foundation.access.codes import code_from, keyed_hash
from negotiation.models import Case, Party

COOKIE_LIFE = timedelta(days=90)


def invitation(party: Party) -> str:
    return code_from(keyed_hash("party.invitation", party.secret))


def way_back(party: Party) -> str:
    return code_from(keyed_hash("party.way-back", party.secret))


def link(case: Case, code: str) -> str:
    """The code follows "#", so it reaches no server log."""
    return f"{links.absolute(reverse('negotiation:join', args=[case.key]))}#{code}"


def cookie_name(case: Case) -> str:
    return f"party-{case.key}"


def cookie_value(party: Party) -> str:
    return f"{party.pk}.{keyed_hash('party.cookie', party.secret)}"


def remember(response: HttpResponseBase, party: Party) -> None:
    response.set_cookie(
        cookie_name(party.case),
        cookie_value(party),
        max_age=COOKIE_LIFE,
        path=party.case.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(response: HttpResponseBase, case: Case) -> None:
    response.delete_cookie(cookie_name(case), path=case.get_absolute_url(), samesite="Lax")


def remembered(request: HttpRequest, case: Case) -> Party | None:
    value = request.COOKIES.get(cookie_name(case), "")
    number = value.partition(".")[0][:18]
    party = case.parties.filter(pk=number).first() if number.isdecimal() else None
    return party if party and constant_time_compare(value, cookie_value(party)) else None
