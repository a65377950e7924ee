"""Every change to accounts and organisations."""

import secrets

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation.access import audit
from foundation.access.codes import keyed_hash
from foundation.access.models import (
    AttemptCount,
    Invitation,
    Membership,
    Organisation,
    SetupLink,
    User,
)
from foundation.access.permissions import Role
from foundation.slugs import plain_slug


@transaction.atomic
def create_organisation(owner: User, *, name: str, timezone: str, currency: str) -> Organisation:
    organisation = Organisation.objects.create(
        name=name, slug=_free_slug(name), timezone=timezone, currency=currency
    )
    Membership.objects.create(user=owner, organisation=organisation, role=Role.OWNER)
    audit.record(organisation, owner, "organisation.created", organisation)
    return organisation


def _free_slug(name: str) -> str:
    stem = plain_slug(name)[:40].strip("-") or "organisation"
    taken = set(Organisation.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in candidates if slug not in taken)


@transaction.atomic
def change_organisation(organisation: Organisation, actor: User, **settings: object) -> None:
    """The slug stays, since it is in links that have been printed and sent."""
    changes = {
        name: {"from": getattr(organisation, name), "to": value}
        for name, value in settings.items()
        if getattr(organisation, name) != value
    }
    if changes:
        for name in changes:
            setattr(organisation, name, settings[name])
        organisation.save(update_fields=changes)
        audit.record(organisation, actor, "organisation.changed", organisation, **changes)


@transaction.atomic
def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    audit.record_for_account(user, user, "password.changed")


@transaction.atomic
def issue_setup_token() -> str | None:
    """Void any earlier set-up link and, while the site has no account, make a new one."""
    SetupLink.objects.all().delete()
    if User.objects.exists():
        return None
    token = secrets.token_urlsafe(24)
    SetupLink.objects.create(token_hash=keyed_hash("setup", token))
    return token


def setup_link(token: str) -> QuerySet[SetupLink]:
    return SetupLink.objects.filter(token_hash=keyed_hash("setup", token))


@transaction.atomic
def set_up_site(
    token: str, *, email: str, password: str, name: str, organisation: dict[str, str]
) -> User:
    """Use up the link and create the first owner. Raises SetupLink.DoesNotExist if it is spent."""
    used, _ = setup_link(token).delete()
    if not used:
        raise SetupLink.DoesNotExist
    owner = User.objects.create_user(email, password, name)
    create_organisation(owner, **organisation)
    return owner


def forget_expired() -> None:
    now = timezone.now()
    AttemptCount.objects.filter(expires_at__lte=now).delete()
    Invitation.objects.filter(expires_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()
