"""Hand over, erase and expire personal data, through every registered holding."""

import logging
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.tasks import task
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_lazy

from foundation import links
from foundation.access import audit, erasing, second_factor
from foundation.access.codes import keyed_hash
from foundation.access.models import Organisation, User
from foundation.access.throttle import Limit
from foundation.database import forget_history
from foundation.jobs.queues import Queue
from foundation.mail import quiet
from foundation.mail.background import send_or_log
from foundation.messages import InputError
from foundation.personal_data import HOLDINGS
from foundation.personal_data.models import DataLink

logger = logging.getLogger(__name__)

LINK_LIFE = timedelta(hours=24)
LINKS_TO_ONE_ADDRESS = Limit("data-link-to", attempts=3, window=timedelta(hours=1))

audit.describe(
    {
        "data.downloaded": gettext_lazy("Gave a person a copy of their data."),
        "data.erased": gettext_lazy("Erased a person's data."),
        "data.expired": gettext_lazy("Erased personal data that was past its time: %(number)s."),
    }
)


def shared(organisation: Organisation, email: str) -> list[str]:
    """The holdings in which this address does not say which person is meant."""
    return [
        name
        for name, holding in HOLDINGS.items()
        if len(holding.holders(organisation, email.lower())) > 1
    ]


def held(organisation: Organisation, email: str) -> dict[str, list[object]]:
    """Records by the name of their holding, leaving out those that have none or are shared."""
    withheld = shared(organisation, email)
    found: dict[str, list[object]] = {
        name: list(holding.export(organisation, email.lower()))
        for name, holding in HOLDINGS.items()
        if name not in withheld
    }
    return {name: records for name, records in found.items() if records}


def export(organisation: Organisation, actor: User | None, email: str) -> dict[str, object]:
    records = {str(HOLDINGS[name].title): rows for name, rows in held(organisation, email).items()}
    audit.record(organisation, actor, "data.downloaded", organisation)
    return {gettext("Organisation"): organisation.name, gettext("Email address"): email, **records}


@transaction.atomic
def erase(organisation: Organisation, actor: User | None, email: str) -> None:
    email = email.lower()
    if not held(organisation, email):
        raise InputError("Nothing can be erased under this address.")
    withheld = shared(organisation, email)
    for name, holding in HOLDINGS.items():
        if name not in withheld:
            holding.erase(organisation, email)
    DataLink.objects.filter(organisation=organisation, email=email).delete()
    audit.record(organisation, actor, "data.erased", organisation)
    forget_history()


def erasable_account(organisation: Organisation, owner: User, email: str) -> User | None:
    """The account of a present or former member here, if this owner answers for all of it."""
    user = User.objects.filter(email=email.lower()).first()
    if user is None or not second_factor.answers_for(owner, user):
        return None
    is_member = organisation.memberships.filter(user=user).exists()
    was_member = organisation.audit_entries.filter(audit.involving(user)).exists()
    return user if is_member or was_member else None


@transaction.atomic
def erase_on_behalf(organisation: Organisation, owner: User, email: str) -> None:
    erase(organisation, owner, email)
    if account := erasable_account(organisation, owner, email):
        erasing.erase_account(account, owner)


def ask(organisation: Organisation, email: str) -> None:
    """The worker looks the address up, so the time that this takes tells nothing."""
    email = email.lower()
    if LINKS_TO_ONE_ADDRESS.allow(f"{organisation.pk} {email}"):
        with transaction.atomic():
            # The queue is kept for a day, so it gets neither the address nor the token.
            waiting = DataLink.objects.create(
                token_hash=secrets.token_hex(32),
                organisation=organisation,
                email=email,
                expires_at=timezone.now() + LINK_LIFE,
            )
            mail_link.enqueue(waiting.pk, translation.get_language())


@task(queue_name=Queue.MAIL)
def mail_link(placeholder: str, language: str | None) -> None:
    waiting = DataLink.objects.filter(pk=placeholder)
    link = waiting.first()
    if (
        link is None
        or not (stop := quiet.link_unless_stopped(link.organisation, quiet.Kind.DATA, link.email))
        or not any(find(link.organisation, link.email) for find in (held, shared))
    ):
        waiting.delete()
        return
    token = secrets.token_urlsafe(24)
    waiting.update(token_hash=keyed_hash("data-link", token))
    path = reverse("personal_data:mine", args=[link.organisation.slug, token])
    facts = {"name": link.organisation.name, "link": links.absolute(path)}
    with translation.override(language):
        body = gettext(
            "To download or erase what %(name)s holds about you, open this link within a day:\n\n"
            "%(link)s\n\nIf you did not ask for this, do nothing. Nothing will change."
        )
        send_or_log(link.email, gettext("Your data at %(name)s") % facts, body % facts, stop=stop)


def link_for(token: str) -> QuerySet[DataLink]:
    return DataLink.objects.filter(pk=keyed_hash("data-link", token), expires_at__gt=timezone.now())


def sweep() -> None:
    """Erase what is past each organisation's retention period."""
    now = timezone.now()
    DataLink.objects.filter(expires_at__lte=now).delete()
    sweeps = {name: holding.sweep for name, holding in HOLDINGS.items() if holding.sweep}
    for organisation in Organisation.objects.all():
        ended_before = now - timedelta(days=organisation.retention_days)
        for name, sweep_one in sweeps.items():
            try:
                # In no transaction: one around a whole roll would keep voters waiting.
                if number := sweep_one(organisation, ended_before):
                    audit.record(organisation, None, "data.expired", organisation, number=number)
                    forget_history()
            except Exception:  # One fault must not keep everybody else's data for ever.
                logger.exception("Could not expire %s in organisation %s", name, organisation.pk)
