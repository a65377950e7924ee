"""Passes whose invitation works once, so that the organiser who sent it cannot look in later."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone

from foundation.access.codes import code_from, hash_code, keyed_hash
from foundation.access.passes import Holder, Passes
from foundation.messages import InputError, _

SECOND_CLICK = timedelta(minutes=2)


class SingleUsePasses(Passes):
    """A holder also has `claimed_at` and `claimed_by`, a hash that knows their browser again."""

    def way_back(self, holder: Holder) -> str:
        """A code that keeps working, and that only the holder is shown."""
        return code_from(keyed_hash(f"{self.purpose}.way-back", holder.secret))

    def admit(self, request: HttpRequest, typed: str, holders: QuerySet[Any]) -> Any:
        holder = self.opened_by(typed, holders)
        if holder is None:
            digest = hash_code(typed)
            return next((h for h in holders if hash_code(self.way_back(h)) == digest), None)
        get_token(request)
        browser = keyed_hash(f"{self.purpose}.browser", request.META["CSRF_COOKIE"])
        now, row = timezone.now(), holders.filter(pk=holder.pk, secret=holder.secret)
        is_first = row.filter(claimed_at=None).update(claimed_at=now, claimed_by=browser)
        if is_first or row.filter(claimed_by=browser, claimed_at__gt=now - SECOND_CLICK).exists():
            return holder
        raise InputError(
            _(
                "This invitation has been used. If that was you, use the same browser, or type "
                "your own way-back code. If it was not, tell the organiser at once."
            )
        )
