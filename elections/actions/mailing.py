"""Mailing links and reminders. A link holds a code of its own, stored only as a hash."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy

from elections.actions.codes import derived_code
from elections.actions.locking import lock
from elections.electorate.rows import in_chunks
from elections.models import Act, Election, Mailing, Voter, WaysIn
from foundation import links, mail
from foundation.access.audit import describe, record
from foundation.access.codes import hash_code
from foundation.access.models import User
from foundation.access.throttle import Limit
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.languages.choosing import worded_for_citizens
from foundation.mail.stopping import token_for
from foundation.messages import InputError, _

REFUSED, UNSURE = "refused", "unsure"
# No real code has an L, and none is read in place of one.
SAMPLE_CODE = "THIS-MAIL-ONLY-TEST"
SAMPLES = Limit("sample-mail", attempts=20, window=timedelta(hours=1))

describe(
    {
        "vote.links_mailed": gettext_lazy("Started mailing links for “%(subject)s”."),
        "vote.reminders_mailed": gettext_lazy("Started mailing reminders for “%(subject)s”."),
    }
)


def recipients(election: Election, is_reminder: bool) -> QuerySet[Voter]:
    people = election.voters.filter(revoked=False, wants_mail=True, is_invited=is_reminder)
    people = people.exclude(email="")
    return people.filter(has_voted=False).exclude(mail_problem=REFUSED) if is_reminder else people


@transaction.atomic
def start_mailing(
    election: Election, actor: User, key: str, *, retry: bool = False, **message: Any
) -> None:
    """`message` is is_reminder, subject and text. The same key again starts nothing."""
    election = lock(election, Act.MAKE_CODES)
    if Mailing.objects.filter(key=key).exists():
        return
    if message["is_reminder"] and not election.takes_ballots:
        raise InputError(_("Reminders can only be sent while people can vote."))
    if retry:
        election.voters.exclude(mail_problem="").update(is_invited=False)
    mailing = election.mailings.create(
        key=key, address=door(), language=translation.get_language() or "en", **message
    )
    action = "vote.reminders_mailed" if mailing.is_reminder else "vote.links_mailed"
    record(election.organisation, actor, action, election)
    carry_on(mailing)


@transaction.atomic
def carry_on(mailing: Mailing) -> None:
    election = lock(mailing.election, Act.MAKE_CODES)
    if not WaysIn.of(election).links:
        raise InputError(_("Emailed links are not one of this vote’s ways in."))
    if election.mailings.filter(job__state__in=Job.UNFINISHED).exists():
        raise InputError(_("Emails are being sent already. Wait until that ends."))
    title = gettext("Sending emails")
    mailing.job = start_job(
        election.organisation, send_mailing, title, Queue.MAILINGS, mailing_id=mailing.pk
    )
    mailing.save(update_fields=["job"])


def send_mailing(progress: Progress, mailing_id: int) -> None:
    mailing = Mailing.objects.filter(pk=mailing_id).first()
    if mailing is None:
        return
    waiting = recipients(mailing.election, mailing.is_reminder).filter(pk__gt=mailing.reached)
    total = waiting.count()
    keys = (pk for chunk in in_chunks(waiting) for pk in chunk.order_by("pk").values_list("pk"))
    with translation.override(mailing.language), mail.connection() as post:
        for done, (pk,) in enumerate(keys):
            if voter := _take_in_hand(mailing, waiting, pk):
                _deliver(post, mailing, voter)
            progress(done, total)
    # Past everyone, so that it does not name someone who had yet to vote.
    Mailing.objects.filter(pk=mailing_id).update(reached=2**62)


@worded_for_citizens()
def send_new_link(voter: Voter) -> None:
    """After a reissue."""
    election = voter.election
    subject = gettext("Your new link for “%(title)s”") % {"title": election.shown("title")}
    text = gettext("The help desk has made you a new link. Your old link and code no longer work.")
    body = _body(voter.name, link_code(voter), text, door())
    mail.send(voter.email, subject, body, stop=stop_link(voter))
    Voter.objects.filter(pk=voter.pk).update(is_invited=True, mail_problem="")


@worded_for_citizens()
def send_sample(actor: User, subject: str, text: str) -> None:
    """To the organiser's own address, as a voter would get it, but with a code that is nobody's."""
    if not SAMPLES.allow(str(actor.pk)):
        raise InputError(_("You have sent many samples. Try again in an hour."))
    subject = gettext("Sample: %(subject)s") % {"subject": subject}
    mail.send(actor.email, subject, _body(actor.name, SAMPLE_CODE, text, door()))


def link_code(voter: Voter) -> str:
    return derived_code(f"link:{voter.key}", voter.link_issue)


def stop_link(voter: Voter) -> str:
    token = token_for("voter", voter.pk, voter.key + voter.email)
    return links.absolute(reverse("elections:stop_mail", args=[voter.pk, token]))


def door() -> str:
    return links.absolute(reverse("elections:enter_code"))


@transaction.atomic
def _take_in_hand(mailing: Mailing, waiting: QuerySet[Voter], pk: int) -> Voter | None:
    """Written down before sending: after a crash this person is reported, not mailed twice."""
    election = lock(mailing.election, Act.MAKE_CODES)
    if not WaysIn.of(election).links or (mailing.is_reminder and not election.takes_ballots):
        raise InputError(_("People cannot vote by link just now, so the emails were stopped."))
    voter = waiting.filter(pk=pk).first()
    if not voter or not Mailing.objects.filter(pk=mailing.pk, reached__lt=pk).update(reached=pk):
        return None
    # Someone who has voted gets no mail, but their row must not show that they voted before it.
    Voter.objects.filter(pk=pk).update(
        link_hash=hash_code(link_code(voter)),
        is_invited=True,
        mail_problem="" if voter.has_voted else UNSURE,
    )
    return None if voter.has_voted else voter


def _deliver(post: mail.Connection, mailing: Mailing, voter: Voter) -> None:
    body = _body(voter.name, link_code(voter), mailing.text, mailing.address)
    try:
        post.send(voter.email, mailing.subject, body, stop=stop_link(voter))
    except mail.MailError as error:
        if error.is_final:
            _note(mailing, voter, {"failed": F("failed") + 1}, mail_problem=REFUSED)
            return
        if not error.may_have_arrived:
            before = {"is_invited": voter.is_invited, "mail_problem": voter.mail_problem}
            _note(mailing, voter, {"reached": voter.pk - 1}, **before)
        raise
    _note(mailing, voter, {"sent": F("sent") + 1}, mail_problem="")


@transaction.atomic
def _note(mailing: Mailing, voter: Voter, on_mailing: Mapping[str, Any], **on_voter: Any) -> None:
    Mailing.objects.filter(pk=mailing.pk).update(**on_mailing)
    Voter.objects.filter(pk=voter.pk, email=voter.email).update(**on_voter)


def _body(name: str, code: str, text: str, address: str) -> str:
    parts = [
        text.replace("{name}", name or gettext("voter")),
        gettext("To vote, open this link:") + f"\n{address}#{code}",
        gettext("If it asks for a code, enter:") + f"\n{code}",
        gettext("Do not pass this email on. Anyone who has the link can vote in your place."),
    ]
    return "\n\n".join(parts) + "\n"
