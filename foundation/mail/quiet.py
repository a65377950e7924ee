"""Stopping the mail that goes to an address which somebody else may have typed."""

from datetime import timedelta
from enum import StrEnum

from django.urls import reverse
from django.utils import timezone

from foundation import links
from foundation.access.codes import keyed_hash
from foundation.access.models import Organisation
from foundation.mail import AddressError
from foundation.mail.models import QuietAddress
from foundation.mail.stopping import token_for


class Kind(StrEnum):
    SIGN_IN = "sign-in"
    DATA = "data"
    INVITATIONS = "invitations"


# Whoever loses the message must not be shut out of their account or their data for long.
QUIET_FOR = {
    Kind.SIGN_IN: timedelta(days=30),
    Kind.DATA: timedelta(days=30),
    Kind.INVITATIONS: timedelta(days=365),
}


def _digest(organisation: Organisation, kind: Kind, email: str) -> str:
    return keyed_hash(f"quiet-address.{kind}", f"{organisation.pk} {email.lower()}")


def stop_link(organisation: Organisation, kind: Kind, email: str) -> str:
    """The `stop` of a message. Raises `AddressError` if its reader has used such a link."""
    if not (link := link_unless_stopped(organisation, kind, email)):
        raise AddressError("The person at this address has stopped these emails.")
    return link


def link_unless_stopped(organisation: Organisation, kind: Kind, email: str) -> str | None:
    """The same for mail that a stranger asked for, who must not be told that it was stopped."""
    digest = _digest(organisation, kind, email)
    if is_quiet(digest):
        return None
    place = [organisation.slug, kind, digest, token_for(kind, organisation.pk, digest)]
    return links.absolute(reverse("mail:stop", args=place))


def is_quiet(digest: str) -> bool:
    return QuietAddress.objects.filter(pk=digest, until__gt=timezone.now()).exists()


def choose(kind: Kind, digest: str, is_wanted: bool) -> None:
    if is_wanted:
        QuietAddress.objects.filter(pk=digest).delete()
    else:
        until = timezone.now() + QUIET_FOR[kind]
        QuietAddress.objects.update_or_create(digest=digest, defaults={"until": until})


def delete_expired() -> None:
    QuietAddress.objects.filter(until__lte=timezone.now()).delete()
