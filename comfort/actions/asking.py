"""Asking people how they feel, on a page or by mail, within one limit that they set for both."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.tasks import task
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from comfort.models import Ask, Occupant
from foundation import links, mail
from foundation.access.codes import keyed_hash
from foundation.access.throttle import Limit
from foundation.database import forget_history
from foundation.jobs.queues import Queue
from foundation.languages import active_language
from foundation.mail import quiet
from foundation.mail.background import send_or_log
from foundation.messages import InputError, _

logger = logging.getLogger(__name__)

WEEK = timedelta(days=7)
REST_AFTER_A_VOTE = timedelta(hours=3)
CONFIRMATIONS_TO = Limit("comfort-mail-to", attempts=3, window=timedelta(days=1))
CONFIRMATIONS_FOR = Limit("comfort-mail-for", attempts=5, window=timedelta(days=1))
CONFIRMATIONS_FROM = Limit("comfort-mail-from", attempts=500, window=timedelta(days=1))


def hours_in(occupant: Occupant, now: datetime) -> range:
    """Today's hours in which they are usually there and the building is open."""
    building = occupant.building
    weekday = now.astimezone(building.clock).weekday()
    if occupant.zone_id is None or occupant.arrives is None or occupant.leaves is None:
        return range(0)
    if weekday not in occupant.days or weekday not in building.open_days:
        return range(0)
    return range(max(occupant.arrives, building.opens), min(occupant.leaves, building.closes))


def may_ask(occupant: Occupant, now: datetime) -> bool:
    """The limit holds in any seven days. Asks are spread out, and never two on one day."""
    local = now.astimezone(occupant.building.clock)
    if not occupant.asks_a_week or local.hour not in hours_in(occupant, now):
        return False
    asked = list(occupant.asks.filter(at__gt=now - WEEK).values_list("at", flat=True))
    if len(asked) >= occupant.asks_a_week:
        return False
    if asked and (
        now - max(asked) < WEEK / 2 / occupant.asks_a_week
        or max(asked).astimezone(local.tzinfo).date() == local.date()
    ):
        return False
    return not occupant.votes.filter(at__gt=now - REST_AFTER_A_VOTE).exists()


def take_turn(occupant: Occupant, now: datetime) -> bool:
    """Whether to ask now. It is counted before it is asked, so a crash can only ask less."""
    if not may_ask(occupant, now):  # Most calls end here, without the write lock.
        return False
    with transaction.atomic():
        locked = Occupant.objects.select_for_update().filter(pk=occupant.pk).first()
        if locked is None or not may_ask(locked, now):
            return False
        locked.asks.create(at=now)
    return True


def mail_token(occupant: Occupant) -> str:
    """Starts and stops mail, and opens nothing else: an employer can read work mail."""
    return keyed_hash("comfort-mail", f"{occupant.pk} {occupant.email}")[:32]


@transaction.atomic
def give_address(occupant: Occupant, email: str, network: str) -> None:
    """Anybody can type any address, so it gets one message until its owner agrees."""
    email = email.lower()
    if email == occupant.email:
        return
    if not email:
        stop_mail(occupant)
        return
    if not (
        CONFIRMATIONS_TO.allow(email)
        and CONFIRMATIONS_FOR.allow(str(occupant.pk))
        and CONFIRMATIONS_FROM.allow(network)
    ):
        raise InputError(_("We cannot email this address today. Leave it out, and try tomorrow."))
    occupant.email, occupant.email_is_confirmed = email, False
    occupant.language = active_language()
    occupant.save(update_fields=["email", "email_is_confirmed", "language"])
    mail_confirmation.enqueue(occupant.pk)


@transaction.atomic
def start_mail(occupant: Occupant) -> None:
    """An older profile loses the address, or one person would be asked up to both limits."""
    same = occupant.building.occupants.filter(email=occupant.email)
    if same.filter(pk=occupant.pk).update(email_is_confirmed=True):
        same.exclude(pk=occupant.pk).update(email="", email_is_confirmed=False)


def stop_mail(occupant: Occupant) -> None:
    occupant.email, occupant.email_is_confirmed = "", False
    occupant.save(update_fields=["email", "email_is_confirmed"])
    forget_history()


@task(queue_name=Queue.MAIL)
def mail_confirmation(number: int) -> None:
    if occupant := Occupant.objects.exclude(email="").filter(pk=number).first():
        to = (occupant.building.organisation, quiet.Kind.INVITATIONS, occupant.email)
        if not (stop := quiet.link_unless_stopped(*to)):
            return
        with translation.override(occupant.language):
            facts = _facts(occupant)
            body = gettext(
                "May we email you to ask how warm you are in %(building)s? To agree, open this "
                "link:\n\n%(choose)s\n\nIf you did not ask for this, do nothing. We will not "
                "write again."
            )
            subject = gettext("Emails about %(building)s") % facts
            send_or_log(occupant.email, subject, body % facts, stop=stop)


def mail_those_due() -> None:
    """The worker's chore. A mail server can be slow, so a job does the sending."""
    now = timezone.now()
    Ask.objects.filter(at__lte=now - WEEK).delete()
    if mail.is_set_up() and _due_by_mail(now):
        mail_asks.enqueue()


@task(queue_name=Queue.MAIL)
def mail_asks() -> None:
    with mail.connection() as post:
        for occupant in _due_by_mail(timezone.now()):
            still_wanted = Occupant.objects.filter(pk=occupant.pk, email=occupant.email).exists()
            if still_wanted and take_turn(occupant, timezone.now()):
                try:
                    with translation.override(occupant.language):
                        post.send(occupant.email, *_question(occupant))
                except mail.AddressError:
                    logger.warning("The mail server refused an occupant's address.")


def _question(occupant: Occupant) -> tuple[str, str]:
    subject = gettext("How does it feel in %(building)s?")
    body = gettext(
        "Would you like it warmer, cooler or as it is? It takes two taps, on the device that you "
        "used before:\n\n%(answer)s\n\nTo stop these emails:\n\n%(choose)s"
    )
    facts = _facts(occupant)
    return subject % facts, body % facts


def _due_by_mail(now: datetime) -> list[Occupant]:
    willing = Occupant.objects.filter(email_is_confirmed=True, asks_a_week__gt=0)
    return [
        occupant
        for occupant in willing.select_related("building")
        if _is_their_hour(occupant, now) and may_ask(occupant, now)
    ]


def _is_their_hour(occupant: Occupant, now: datetime) -> bool:
    """Another hour each day, so that we do not learn only how people feel as they come in."""
    hours, local = hours_in(occupant, now), now.astimezone(occupant.building.clock)
    draw = int(keyed_hash("comfort-hour", f"{occupant.secret} {local.date()}"), 16)
    return bool(hours) and local.hour == hours[draw % len(hours)]


def _facts(occupant: Occupant) -> dict[str, str]:
    """The link names no zone, so the mail does not say where somebody sits."""
    key = occupant.building.key
    return {
        "building": occupant.building.shown_name(),
        "answer": links.absolute(reverse("comfort:choose_zone", args=[key])),
        "choose": links.absolute(
            reverse("comfort:mail", args=[key, occupant.pk, mail_token(occupant)])
        ),
    }
