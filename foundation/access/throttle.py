"""Limits on repeated attempts, kept in the database so that they hold across processes.

For a code, look it up first and count only a wrong one, so that mistakes at a shared address
never keep a right code out. The code's length is what defeats guessing:

    if code is None and not WRONG_CODES.allow(address_of(request)):
        ...  # answer 429

For a password, which can be guessed, ask `allow` before checking it and `clear` on success.
"""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from foundation.access.codes import keyed_hash
from foundation.access.models import AttemptCount
from foundation.database import side_by_side


@dataclass(frozen=True)
class Limit:
    name: str
    attempts: int
    window: timedelta

    def allow(self, who: str) -> bool:
        """Count one attempt, and say whether it is within the limit."""
        now = timezone.now()
        row = self._row(who)
        # A flood past the limit only reads, and so leaves the write lock to voters.
        if row.filter(expires_at__gt=now, count__gte=self.attempts).exists():
            return False
        with side_by_side():
            row.filter(expires_at__lte=now).delete()
            # Whole minutes, so that the table does not time anybody's visit.
            expires_at = (now + self.window).replace(second=0, microsecond=0)
            row.select_for_update().get_or_create(
                key=self._key(who), defaults={"expires_at": expires_at}
            )
            return bool(row.filter(count__lt=self.attempts).update(count=F("count") + 1))

    def refund(self, who: str) -> None:
        """Take back one attempt that turned out to be no guess."""
        self._row(who).filter(count__gt=0).update(count=F("count") - 1)
        self._row(who).filter(count=0).delete()

    def clear(self, who: str) -> None:
        self._row(who).delete()

    def _key(self, who: str) -> str:
        return keyed_hash(f"throttle.{self.name}", who)

    def _row(self, who: str) -> QuerySet[AttemptCount]:
        return AttemptCount.objects.filter(key=self._key(who))


WRONG_CODES = Limit("wrong-codes", attempts=30, window=timedelta(minutes=10))


def address_of(request: HttpRequest) -> str:
    """The client's address. One IPv6 customer holds a whole /64, which counts as one."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))
