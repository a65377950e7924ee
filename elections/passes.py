"""What a voter's browser holds in place of a session, which would join them to their receipt.

A pass is signed. It travels in a cookie to show the ballot, and in the form to cast it, so that
a slow voter can still cast after the cookie, short-lived for the sake of shared computers, is gone.
"""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from elections.models import Election, Voter
from foundation.compiled import Given, Read

PASS_LIFE = timedelta(hours=24)

_HOLDER = Read(
    lambda: Voter.objects.filter(
        election=Given("vote"), pk=Given("pk"), issue=Given("issue"), revoked=False
    )
)


@dataclass(frozen=True)
class Pass:
    voter: Voter
    receipt: str
    replaces: str = ""

    def sign(self) -> str:
        parts = [self.voter.pk, self.voter.issue, self.receipt, self.replaces]
        return signing.dumps(parts, salt=__name__)

    @classmethod
    def read(cls, election: Election, signed: str) -> Self | None:
        """None if it is forged or old, or its voter's code has been revoked or reissued."""
        try:
            pk, issue, receipt, replaces = signing.loads(signed, salt=__name__, max_age=PASS_LIFE)
        except signing.BadSignature:
            return None
        voter = _HOLDER.first(vote=election.pk, pk=pk, issue=issue)
        if voter is None:
            return None
        voter.election = election
        return cls(voter, receipt, replaces)

    @property
    def draft_owner(self) -> str:
        return self.draw("draft")

    def draw(self, label: str) -> str:
        """A value that looks random, and is the same whenever this voter comes back."""
        return hashlib.sha256(f"{self.voter.key}:{label}".encode()).hexdigest()


@dataclass(frozen=True)
class Cookie:
    """Sent to one vote's pages alone. It ends with the browser, or after `life` at the latest."""

    name: str
    life: timedelta

    def get(self, request: HttpRequest) -> str:
        return request.get_signed_cookie(self.name, default="", max_age=self.life) or ""

    def drop(self, response: HttpResponse, election: Election) -> None:
        response.delete_cookie(self.name, path=election.get_absolute_url(), samesite="Lax")

    def put(self, response: HttpResponse, election: Election, value: str) -> None:
        response.set_signed_cookie(
            self.name,
            value,
            path=election.get_absolute_url(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


PASS_COOKIE = Cookie("ballot", timedelta(minutes=30))
RECEIPT_COOKIE = Cookie("receipt", timedelta(minutes=10))


def forget(response: HttpResponse, election: Election) -> HttpResponse:
    for cookie in (PASS_COOKIE, RECEIPT_COOKIE):
        cookie.drop(response, election)
    return response
