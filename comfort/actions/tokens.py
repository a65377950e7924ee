"""Tokens for sensors and control systems. Only a keyed hash of each is kept."""

import secrets

from django.db import transaction
from django.utils import timezone

from comfort.models import Building, Token
from foundation.access import audit
from foundation.access.codes import keyed_hash
from foundation.access.models import User
from foundation.messages import InputError, _


@transaction.atomic
def make(building: Building, actor: User, name: str, *, may_post: bool, may_read: bool) -> str:
    secret = "cmas_" + secrets.token_urlsafe(32)
    fields = {"digest": _digest(secret), "may_post": may_post, "may_read": may_read}
    if not building.tokens.get_or_create(name=name, defaults=fields)[1]:
        raise InputError(
            _("There is already a token called “%(name)s”. Revoke it, or choose another name."),
            name=name,
        )
    audit.record(building.organisation, actor, "token.made", building, name=name)
    return secret


@transaction.atomic
def revoke(token: Token, actor: User) -> None:
    building = token.building
    audit.record(building.organisation, actor, "token.revoked", building, name=token.name)
    token.delete()


def use(building_key: str, secret: str) -> Token | None:
    tokens = Token.objects.filter(building__key=building_key, digest=_digest(secret))
    token, today = tokens.select_related("building").first(), timezone.now().date()
    if token and token.used_on != today:
        tokens.update(used_on=today)
    return token


def _digest(secret: str) -> str:
    return keyed_hash("comfort.token", secret)
