"""Signing a citizen in by a mailed link. There is no password to forget."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.tasks import task
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from budgets.models import Citizen, Draft, Proposal, SignInLink
from budgets.models.citizens import new_secret
from foundation import links, mail
from foundation.access.codes import keyed_hash
from foundation.access.models import Organisation
from foundation.access.throttle import Limit
from foundation.jobs.queues import Queue
from foundation.mail import quiet
from foundation.mail.background import send_or_log
from foundation.messages import InputError, _

LINK_LIFE = timedelta(hours=24)
LINKS_TO_ONE_ADDRESS = Limit("citizen-link-to", attempts=5, window=timedelta(hours=1))
# A whole school or town hall meeting can share one network.
LINKS_FROM_ONE_NETWORK = Limit("citizen-link-from", attempts=200, window=timedelta(hours=1))


def ask(
    organisation: Organisation,
    email: str,
    network: str,
    *,
    next_path: str = "",
    draft: Draft | None = None,
    to_support: Proposal | None = None,
) -> None:
    """The same happens whether or not the address is known."""
    if not mail.is_set_up():
        raise InputError(_("This site cannot send email yet. Please contact the organisers."))
    if not (LINKS_FROM_ONE_NETWORK.allow(network) and LINKS_TO_ONE_ADDRESS.allow(email)):
        raise InputError(
            _("Too many links have been asked for. Use one that we sent, or try again in an hour.")
        )
    with transaction.atomic():
        link = SignInLink.objects.create(
            organisation=organisation,
            email=email,
            next_path=next_path,
            draft=draft,
            to_support=to_support,
            expires_at=timezone.now() + LINK_LIFE,
        )
        # The queue is kept for a day, so it gets neither the address nor the token.
        mail_link.enqueue(link.pk, translation.get_language())


@task(queue_name=Queue.MAIL)
def mail_link(link_id: int, language: str | None) -> None:
    waiting = SignInLink.objects.filter(pk=link_id)
    link = waiting.first()
    if link is None:
        return
    organisation = link.organisation
    if not (stop := quiet.link_unless_stopped(organisation, quiet.Kind.SIGN_IN, link.email)):
        waiting.delete()
        return
    token = secrets.token_urlsafe(24)
    waiting.update(token_hash=keyed_hash("citizen-link", token))
    path = reverse("budgets:use_link", args=[organisation.slug, token])
    with translation.override(language):
        # It quotes nothing that was typed, since anybody can type any address.
        if link.draft_id:
            subject = gettext("One more step to send your proposal to %(name)s")
        elif link.to_support_id:
            subject = gettext("One more step to give your support at %(name)s")
        else:
            subject = gettext("Sign in to %(name)s")
        body = gettext(
            "Open this link, and press the button on the page. It works once, for a day.\n\n"
            "%(link)s\n\nIf you did not ask for this, do nothing. Nothing will change."
        )
        send_or_log(
            link.email,
            subject % {"name": organisation.name},
            body % {"link": links.absolute(path)},
            stop=stop,
        )


def link_for(organisation: Organisation, token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(
        organisation=organisation,
        token_hash=keyed_hash("citizen-link", token),
        expires_at__gt=timezone.now(),
    )


@transaction.atomic
def use(link: SignInLink) -> Citizen | None:
    """None if it was used meanwhile."""
    if not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        return None
    now = {"language": translation.get_language() or "", "signed_in_at": timezone.now()}
    return link.organisation.citizens.update_or_create(email=link.email, defaults=now)[0]


def sign_out_everywhere(citizen: Citizen) -> None:
    Citizen.objects.filter(pk=citizen.pk).update(secret=new_secret())


def choose_mail(citizen: Citizen, *, is_wanted: bool) -> None:
    Citizen.objects.filter(pk=citizen.pk).update(wants_mail=is_wanted)
