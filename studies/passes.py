"""How a browser shows whose pages it may see."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from studies.models import Participant, Study

COOKIE = "study"
LIFE = timedelta(days=90)


def let_in(response: HttpResponseBase, participant: Participant) -> None:
    response.set_cookie(
        COOKIE,
        participant.secret,
        max_age=LIFE,
        path=_path(participant.study),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def let_out(response: HttpResponseBase, study: Study) -> None:
    response.delete_cookie(COOKIE, path=_path(study), samesite="Lax")


def holder(request: HttpRequest, study: Study) -> Participant | None:
    secret = request.COOKIES.get(COOKIE, "")
    if not secret.isalnum():
        return None
    return study.participants.select_related("version").filter(secret=secret).first()


def holder_with_study(request: HttpRequest, key: str) -> Participant | None:
    """In one query, and without the study's draft: every page of every participant needs it."""
    secret = request.COOKIES.get(COOKIE, "")
    if not secret.isalnum():
        return None
    people = Participant.objects.select_related("version", "study__organisation")
    found = people.defer("study__draft").filter(secret=secret).order_by()
    return next((person for person in found if person.study.key == key), None)


def _path(study: Study) -> str:
    return reverse("studies:page", args=[study.key]).removesuffix("page/")
