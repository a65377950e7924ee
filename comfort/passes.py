"""How an occupant is known: by their account if signed in, or else by a cookie.

A browser gets its cookie with the first page, and the database a row only with the first answer.
So looking stores nothing, and a double click on that answer makes one person.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from comfort.models import Building, Occupant
from comfort.models.occupants import new_secret
from foundation import links
from foundation.access.models import User

COOKIE = "occupant"
LIFE = timedelta(days=400)  # The longest that browsers allow. Each visit renews it.


def account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def holder(request: HttpRequest, building: Building) -> Occupant | None:
    people, user = building.occupants.all(), account_of(request)
    if user is None:
        return people.filter(secret=_in_cookie(request, building)).first()
    own = people.filter(user=user).first()
    return own or people.filter(secret=_in_cookie(request, building), user=None).first()


def unused_secret(request: HttpRequest, building: Building) -> str:
    """For a visitor who is not a `holder`: their cookie's, unless that is somebody else's."""
    secret = _in_cookie(request, building)
    if account_of(request) and Occupant.objects.filter(secret=secret).exists():
        return new_secret()
    return secret or new_secret()


def hand_over(response: HttpResponseBase, building: Building, secret: str) -> None:
    response.set_signed_cookie(
        COOKIE,
        secret,
        salt=building.key,
        max_age=LIFE,
        path=reverse("comfort:my_day", args=[building.key]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def private_link(occupant: Occupant) -> str:
    """Opens the same profile on another device."""
    return links.absolute(reverse("comfort:device", args=[occupant.building.key, occupant.secret]))


def _in_cookie(request: HttpRequest, building: Building) -> str:
    return request.get_signed_cookie(COOKIE, default="", salt=building.key) or ""
