"""What is held about a member of staff, and how it goes."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.access import audit, people
from foundation.access.models import AuditEntry, Invitation, Organisation, User
from foundation.database import forget_history

UNUSED_ACCOUNT_DAYS = 365


def export_account(user: User) -> dict[str, object]:
    acted_in = AuditEntry.objects.filter(audit.involving(user)).values("organisation")
    places = Organisation.objects.filter(Q(memberships__user=user) | Q(pk__in=acted_in)).distinct()
    return {
        _("Name"): user.name,
        _("Email address"): user.email,
        _("Last signed in"): user.last_login,
        _("Two-step sign-in"): user.has_second_factor,
        _("Organisations"): [
            {_("Name"): place.name, _("Records"): list(export_staff(place, user.email))}
            for place in places
        ],
    }


def export_staff(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    """Nothing about an account that has never had to do with this organisation."""
    for invitation in organisation.invitations.filter(email=email):
        yield {_("Invited as"): invitation.get_role_display(), _("Until"): invitation.expires_at}
    if user := User.objects.filter(email=email).first():
        for member in organisation.memberships.filter(user=user):
            yield {_("Name"): user.name, _("Role"): member.get_role_display()}
        entries = organisation.audit_entries.filter(audit.involving(user))
        for line in audit.lines(organisation, entries):
            yield {_("When"): line.at, _("Who"): line.who, _("What happened"): line.what}


def erase_invitations(organisation: Organisation, email: str) -> None:
    organisation.invitations.filter(email=email).delete()


@transaction.atomic
def erase_account(user: User, actor: User | None) -> None:
    """Only a number is left, so the audit log still tells one former member from another."""
    for member in user.memberships.select_related("organisation").order_by("organisation_id"):
        people.lock(member.organisation)
        people.step_down(member)
    audit.record_for_account(user, actor, "account.erased")
    user.memberships.all().delete()
    user.recovery_codes.all().delete()
    Invitation.objects.filter(email=user.email).delete()
    User.objects.filter(pk=user.pk).update(
        email=f"erased-{user.pk}",  # Not an address, so nobody can be invited under it.
        name="",
        password="!",
        totp_key="",
        totp_step=0,
        last_login=None,
        is_active=False,
        is_erased=True,
    )
    forget_history()


def erase_unused_accounts() -> None:
    """Those that belong to no organisation, and have not signed in for a year."""
    cutoff = timezone.now() - timedelta(days=UNUSED_ACCOUNT_DAYS)
    with transaction.atomic():
        for user in User.objects.filter(memberships=None, last_login__lt=cutoff):
            erase_account(user, None)
