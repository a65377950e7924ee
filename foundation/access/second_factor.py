"""Codes from an authenticator app (RFC 6238), and the recovery codes that stand in for them."""

import hmac
import unicodedata
from datetime import timedelta

import pyotp
from django.db import transaction
from django.utils import timezone

from foundation.access import audit
from foundation.access.codes import hash_code, new_code
from foundation.access.models import Organisation, RecoveryCode, User
from foundation.access.permissions import Role
from foundation.access.throttle import Limit
from foundation.messages import InputError

RECOVERY_CODES = 10
# Three codes in a million are right at any moment, so guessing is capped by the day as well.
LIMITS = [
    Limit("second-factor", attempts=5, window=timedelta(minutes=15)),
    Limit("second-factor-daily", attempts=20, window=timedelta(days=1)),
]


def step_of(key: str, typed: str) -> int | None:
    """The 30-second step that the code belongs to. A phone's clock may be one step out."""
    digits = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).encode()
    totp = pyotp.TOTP(key)
    now = totp.timecode(timezone.now())
    steps = (now + 1, now, now - 1)
    return next(
        (step for step in steps if hmac.compare_digest(totp.generate_otp(step).encode(), digits)),
        None,
    )


def use_code(user: User, typed: str) -> None:
    """Accept a code of either kind, once. A recovery code is too long to guess, so never waits."""
    with transaction.atomic():
        recovered, _ = user.recovery_codes.filter(code_hash=hash_code(typed)).delete()
        if recovered:
            audit.record_for_account(user, user, "second_factor.recovery_code_used")
    if not recovered:
        _use_app_code(user, typed)
    for limit in LIMITS:
        limit.clear(str(user.pk))


def _use_app_code(user: User, typed: str) -> None:
    if not all(limit.allow(str(user.pk)) for limit in LIMITS):
        raise InputError(
            "There have been too many wrong codes. Use a recovery code, or try again later."
        )
    step = step_of(user.totp_key, typed) if user.totp_key else None
    if step is None:
        raise InputError("This code is not right. Enter the one that your app shows now.")
    if not User.objects.filter(pk=user.pk, totp_step__lt=step).update(totp_step=step):
        raise InputError("This code has been used. Wait for your app to show the next one.")


def new_recovery_codes() -> list[str]:
    return [new_code() for _ in range(RECOVERY_CODES)]


@transaction.atomic
def turn_on(user: User, key: str, step: int, codes: list[str]) -> None:
    if not User.objects.filter(pk=user.pk, totp_key="").update(totp_key=key, totp_step=step):
        raise InputError("Two-step sign-in is on already.")
    user.totp_key = key
    audit.record_for_account(user, user, "second_factor.turned_on")
    _keep(user, codes)


@transaction.atomic
def renew_recovery_codes(user: User, codes: list[str]) -> None:
    audit.record_for_account(user, user, "second_factor.codes_renewed")
    _keep(user, codes)


def _keep(user: User, codes: list[str]) -> None:
    user.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(
        RecoveryCode(user=user, code_hash=hash_code(code)) for code in codes
    )


@transaction.atomic
def turn_off(user: User, actor: User | None) -> None:
    user.totp_key = ""
    user.save(update_fields=["totp_key"])
    user.recovery_codes.all().delete()
    audit.record_for_account(user, actor, "second_factor.turned_off")


def answers_for(owner: User, user: User) -> bool:
    """An account is shared between organisations, so only an owner of them all may weaken it."""
    owned = owner.memberships.filter(role=Role.OWNER).values("organisation")
    return owner != user and not user.memberships.exclude(organisation__in=owned).exists()


@transaction.atomic
def reset(user: User, owner: User) -> None:
    if not answers_for(owner, user):
        raise InputError("You cannot reset two-step sign-in for this person.")
    if user.has_second_factor:
        turn_off(user, owner)


@transaction.atomic
def require(organisation: Organisation, actor: User, *, required: bool) -> None:
    if required and not actor.has_second_factor:
        raise InputError("Turn on two-step sign-in for your own account first.")
    others = Organisation.objects.filter(pk=organisation.pk, requires_second_factor=not required)
    if others.update(requires_second_factor=required):
        action = "second_factor.required" if required else "second_factor.optional"
        audit.record(organisation, actor, action, organisation)
