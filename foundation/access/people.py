"""Who belongs to an organisation, in which role, and who is invited to."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation.access import audit
from foundation.access.codes import keyed_hash
from foundation.access.models import Invitation, Membership, Organisation, User
from foundation.access.permissions import Role
from foundation.messages import InputError

INVITATION_DAYS = 7


@transaction.atomic
def change_role(membership: Membership, actor: User, role: Role) -> None:
    member = _locked(membership, actor)
    if member.role == role:
        return
    step_down(member)
    old_role, member.role = member.role, role
    member.save(update_fields=["role"])
    audit.record(
        member.organisation, actor, "member.role_changed", member.user, old_role=old_role, role=role
    )


@transaction.atomic
def remove(membership: Membership, actor: User) -> None:
    member = _locked(membership, actor)
    step_down(member)
    member.delete()
    audit.record(member.organisation, actor, "member.removed", member.user, role=member.role)


def lock(organisation: Organisation) -> None:
    """Changes to one organisation's people take turns. SQLite does this at BEGIN already."""
    Organisation.objects.select_for_update().get(pk=organisation.pk)


def step_down(member: Membership) -> None:
    """Under `lock`, before a member gives up their role. Their invitations go with it."""
    organisation = member.organisation
    owners = organisation.memberships.filter(role=Role.OWNER)
    if not owners.exclude(pk=member.pk).exists() and owners.exists():
        raise InputError(
            "%(name)s must always have an owner. Make someone else an owner first.",
            name=organisation.name,
        )
    organisation.invitations.filter(invited_by=member.user).delete()


def _locked(membership: Membership, actor: User) -> Membership:
    """As it is now: either person's role may have changed since the request began."""
    _lock_as_owner(membership.organisation, actor)
    if member := Membership.objects.filter(pk=membership.pk).first():
        return member
    raise InputError("This person is no longer a member.")


def _lock_as_owner(organisation: Organisation, actor: User) -> None:
    lock(organisation)
    if not organisation.memberships.filter(user=actor, role=Role.OWNER).exists():
        raise InputError("Only an owner can do this.")


@transaction.atomic
def invite(organisation: Organisation, actor: User, email: str, role: Role) -> str:
    """The link's token, which is not kept. An earlier invitation to the address stops working."""
    _lock_as_owner(organisation, actor)
    email = email.lower()
    if organisation.memberships.filter(user__email=email).exists():
        raise InputError("This person is a member already. You can change their role instead.")
    organisation.invitations.filter(email=email).delete()
    token = secrets.token_urlsafe(24)
    invitation = organisation.invitations.create(
        email=email,
        role=role,
        invited_by=actor,
        token_hash=keyed_hash("invitation", token),
        expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
    )
    audit.record(organisation, actor, "member.invited", invitation, role=role, number=invitation.pk)
    return token


@transaction.atomic
def withdraw(invitation: Invitation, actor: User) -> None:
    if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        audit.record(
            invitation.organisation, actor, "member.uninvited", invitation, number=invitation.pk
        )


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invitation_for(token: str) -> Invitation | None:
    return open_invitations().filter(token_hash=keyed_hash("invitation", token)).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Join with an account that is signed in, and is the one invited."""
    lock(invitation.organisation)
    if not open_invitations().filter(pk=invitation.pk, email=user.email).delete()[0]:
        raise InputError("This invitation no longer works. Ask for a new one.")
    organisation, role = invitation.organisation, invitation.role
    organisation.memberships.get_or_create(user=user, defaults={"role": role})
    audit.record(organisation, user, "member.joined", user, role=role, number=invitation.pk)


def accept_as_newcomer(invitation: Invitation, name: str, password: str) -> User:
    hashed = make_password(password)  # Slow on purpose, so not while holding the write lock.
    with transaction.atomic():
        user, is_new = User.objects.get_or_create(
            email=invitation.email, defaults={"name": name, "password": hashed}
        )
        if not is_new:
            raise InputError("There is already an account for this address. Sign in to accept.")
        accept(invitation, user)
    return user
