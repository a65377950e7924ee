"""Recovery codes are shown first, and come into force when their owner says that they are kept.

So a page that is lost, to a double click or a dropped connection, has changed nothing. Until then
the codes are only in that page's form, signed for one session and one state of the account.
"""

from dataclasses import astuple, dataclass, field
from datetime import timedelta
from typing import Self

from django.core import signing
from django.db import transaction

from foundation.access import second_factor
from foundation.access.codes import hash_code, keyed_hash
from foundation.access.models import User
from foundation.messages import InputError, _

LIFE = timedelta(minutes=30)
_OUT_OF_DATE = _("That page was out of date, so its recovery codes do not work. Start again.")


@dataclass(frozen=True)
class Offer:
    replaces: str
    key: str = ""
    """Of the authenticator app, if this turns two-step sign-in on."""
    step: int = 0
    codes: list[str] = field(default_factory=second_factor.new_recovery_codes)

    @classmethod
    def to(cls, user: User, key: str = "", step: int = 0) -> Self:
        return cls(_in_force(user), key, step)

    def sign(self, user: User, session_key: str | None) -> str:
        return signing.dumps(astuple(self), salt=_salt(user, session_key))


@transaction.atomic
def accept(user: User, session_key: str | None, signed: str) -> None:
    try:
        offer = Offer(*signing.loads(signed, salt=_salt(user, session_key), max_age=LIFE))
    except signing.BadSignature:
        raise InputError(_OUT_OF_DATE) from None
    User.objects.select_for_update().get(pk=user.pk)
    in_force = _in_force(user)
    if in_force == _digest(list(map(hash_code, offer.codes))):
        return  # The form was sent twice.
    if in_force != offer.replaces:  # Or an old form could bring a used code back.
        raise InputError(_OUT_OF_DATE)
    if offer.key:
        second_factor.turn_on(user, offer.key, offer.step, offer.codes)
    else:
        second_factor.renew_recovery_codes(user, offer.codes)


def _in_force(user: User) -> str:
    return _digest(list(user.recovery_codes.values_list("code_hash", flat=True)))


def _digest(code_hashes: list[str]) -> str:
    return keyed_hash("recovery-codes", " ".join(sorted(code_hashes)))


def _salt(user: User, session_key: str | None) -> str:
    return f"{__name__}:{user.get_session_auth_hash()}:{session_key}"
