"""People's private links: mailing and replacing them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_lazy

from allocations.actions.locking import lock
from allocations.models import Allocation, Person
from allocations.passes import link_of
from foundation import mail
from foundation.access import audit
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.mail import quiet
from foundation.messages import InputError, _


@transaction.atomic
def change_person(person: Person, actor: User, email: str, *, renew: bool) -> None:
    allocation = lock(person.allocation)
    person.refresh_from_db(fields=["email", "secret", "mailed_at"])
    if email == person.email and not renew:
        return
    person.set_email(email, renew=renew)
    person.save(update_fields=["email", "secret", "mailed_at"])
    audit.record(allocation.organisation, actor, "allocation.person_changed", allocation)


def unmailed(allocation: Allocation) -> QuerySet[Person]:
    """Those who have yet to be sent their link, or to be told of the published plan."""
    people = allocation.people.exclude(email="")
    if allocation.published and (since := allocation.published.published_at):
        return people.exclude(mailed_at__gte=since)
    return people.filter(mailed_at=None)


@transaction.atomic
def mail_everybody(allocation: Allocation, actor: User) -> None:
    lock(allocation)
    if not mail.is_set_up():
        raise InputError(_("This site cannot send email. Copy each person's link instead."))
    if (allocation.mailing and not allocation.mailing.finished) or not unmailed(allocation):
        return
    allocation.mailing = start_job(
        allocation.organisation,
        send,
        gettext_lazy("Sending links"),
        Queue.MAILINGS,
        pk=allocation.pk,
        language=translation.get_language(),
    )
    allocation.save(update_fields=["mailing"])
    audit.record(allocation.organisation, actor, "allocation.mailed", allocation)


def send(progress: Progress, pk: int, language: str | None) -> None:
    """Whoever's address is refused stays marked as not emailed."""
    if (allocation := Allocation.objects.filter(pk=pk).first()) is None:
        return
    people = list(unmailed(allocation))
    with translation.override(language), mail.connection() as post:
        for done, person in enumerate(people):
            progress(done, len(people))
            try:
                stop = quiet.stop_link(
                    allocation.organisation, quiet.Kind.INVITATIONS, person.email
                )
                post.send(person.email, *_letter(person), stop=stop)
            except mail.MailError as error:
                if not error.is_final:
                    raise
            else:
                same = allocation.people.filter(pk=person.pk, secret=person.secret)
                same.update(mailed_at=timezone.now())


def _letter(person: Person) -> tuple[str, str]:
    allocation = person.allocation
    facts = {
        "name": person.name,
        "organisation": allocation.organisation.name,
        "title": allocation.shown_name(),
        "link": link_of(person),
    }
    if allocation.published_id:
        subject = gettext("The plan is ready: %(title)s")
        body = gettext(
            "Hello %(name)s,\n\n%(organisation)s has published a plan for “%(title)s”. "
            "See it, and ask why it is as it is:\n\n%(link)s\n\nThis link is for you alone."
        )
    else:
        subject = gettext("Say what you would like: %(title)s")
        body = gettext(
            "Hello %(name)s,\n\n%(organisation)s is making a plan for “%(title)s”. "
            "Say what you would like:\n\n%(link)s\n\nThis link is for you alone."
        )
    return subject % facts, body % facts
