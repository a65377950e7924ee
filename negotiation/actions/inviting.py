"""Invitations: sending, claiming and replacing them."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.tasks import task
from django.utils import timezone, translation
from django.utils.translation import gettext

from foundation import mail
from foundation.access import audit
from foundation.access.models import User
from foundation.access.throttle import Limit
from foundation.jobs.queues import Queue
from foundation.languages.choosing import worded_for_citizens
from foundation.live.news import publish
from foundation.mail import quiet
from foundation.messages import InputError, _
from negotiation import codes
from negotiation.actions.locking import lock
from negotiation.models import Case, Party
from negotiation.models.cases import new_secret

logger = logging.getLogger(__name__)

MAILS_TO_ONE_PARTY = Limit("case-invitation", attempts=3, window=timedelta(hours=1))


def admit(request: HttpRequest, case: Case, typed: str) -> Party | None:
    """The party whom a code lets in, or None for a wrong code. An invitation works once."""
    if case.phase == Case.Phase.DRAFT:
        return None
    people = case.parties.filter(is_simulated=False).defer("draft", "stated")
    party: Party | None = codes.PASSES.admit(request, typed, people)
    if party and party.claimed_at is None:
        publish(case.topic)
    return party


def leave_browser(party: Party) -> None:
    Party.objects.filter(pk=party.pk).update(claimed_by="")


@transaction.atomic
def reissue(party: Party, actor: User) -> None:
    """Whoever holds the new link starts afresh, so an organiser can read nothing through it."""
    case = lock(party.case, Case.Phase.STATING)
    Party.objects.filter(pk=party.pk).update(
        secret=new_secret(), mailed_at=None, claimed_at=None, claimed_by="", draft={}, stated=None
    )
    audit.record(case.organisation, actor, "case.reissued", case)
    publish(case.topic)


@worded_for_citizens()
def mail_invitation(party: Party, actor: User) -> None:
    case = party.case
    if case.phase != Case.Phase.STATING or party.claimed_at or not party.email:
        raise InputError(_("%(name)s has no invitation waiting to be sent."), name=party.name)
    who = f"{party.pk} {party.secret}"
    if not MAILS_TO_ONE_PARTY.allow(who):
        raise InputError(_("%(name)s has had three emails. Try again in an hour."), name=party.name)
    facts = {
        "name": party.name,
        "organisation": case.organisation.name,
        "title": case.shown_name(),
        "link": codes.link(case, codes.invitation(party)),
        "code": codes.invitation(party),
    }
    body = gettext(
        "Hello %(name)s,\n\n%(organisation)s invites you to take part in “%(title)s”.\n\n"
        "%(link)s\n\nIf the page asks for a code, type %(code)s. It is for you alone, and works "
        "once. Nobody else will see your answers."
    )
    try:
        stop = quiet.stop_link(case.organisation, quiet.Kind.INVITATIONS, party.email)
        mail.send(
            party.email, gettext("You are invited: %(title)s") % facts, body % facts, stop=stop
        )
    except mail.MailError:
        MAILS_TO_ONE_PARTY.refund(who)
        raise
    with transaction.atomic():
        Party.objects.filter(pk=party.pk, secret=party.secret).update(mailed_at=timezone.now())
        audit.record(case.organisation, actor, "case.mailed", case)
        publish(case.topic)


def unmailed(case: Case) -> QuerySet[Party]:
    waiting = case.parties.filter(case__phase=Case.Phase.STATING, claimed_at=None, mailed_at=None)
    return waiting.exclude(email="")


@transaction.atomic
def mail_everybody(case: Case, actor: User) -> None:
    lock(case, Case.Phase.STATING)
    mail_the_unmailed.enqueue(case.pk, actor.pk, translation.get_language())


@task(queue_name=Queue.MAIL)
def mail_the_unmailed(case_id: int, actor_id: int, language: str | None) -> None:
    """Safe to run again. Whoever could not be reached stays marked as not emailed."""
    case, actor = Case.objects.filter(pk=case_id).first(), User.objects.get(pk=actor_id)
    with translation.override(language):
        for party in unmailed(case) if case else ():
            try:
                mail_invitation(party, actor)
            except InputError as error:
                logger.error(
                    "An invitation to case %s was not sent. %s", case_id, error.cause.template
                )
                if type(error) is mail.MailError:
                    return
