"""The cookie by which a participant's browser is known. It never reaches a ballot's pages."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpResponse

from deliberation.models import Deliberation, Participant

COOKIE = "participant"
LIFE = timedelta(days=90)


def let_in(response: HttpResponse, participant: Participant) -> None:
    response.set_cookie(
        COOKIE,
        signing.dumps([participant.pk, participant.subject, participant.pass_issue], salt=__name__),
        max_age=LIFE,
        path=participant.deliberation.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def holder(
    deliberation: Deliberation, cookies: Mapping[str, str], *, even_if_removed: bool = False
) -> Participant | None:
    try:
        pk, subject, issue = signing.loads(cookies.get(COOKIE, ""), salt=__name__, max_age=LIFE)
    except signing.BadSignature:
        return None
    people = deliberation.participants.filter(
        pk=pk, subject=subject, pass_issue=issue, erased=False
    )
    return (people if even_if_removed else people.filter(removed=False)).first()
