"""Joining, leaving, weights and links. None of it touches a round that has closed."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.tasks import task
from django.utils import timezone, translation
from django.utils.translation import gettext

from elections.models import Series, SeriesMember, SeriesRound
from elections.models.series import new_secret
from elections.series import hooks, passes
from elections.series.actions.locking import lock, log
from foundation import mail
from foundation.access.invitees import Invitee
from foundation.access.models import User
from foundation.database import forget_history
from foundation.jobs.queues import Queue
from foundation.languages.choosing import worded_for_citizens
from foundation.mail import quiet
from foundation.messages import InputError, _

logger = logging.getLogger(__name__)

MOST_MEMBERS = 500


def _refuse_namesakes(names: Sequence[str], others: QuerySet[SeriesMember]) -> None:
    taken = {name.casefold() for name in others.values_list("name", flat=True)}
    for name in names:
        if name.casefold() in taken:
            raise InputError(_("%(name)s is a member already. Tell the two apart."), name=name)


def _locked(member: SeriesMember) -> Series:
    series = lock(member.series)
    member.refresh_from_db()
    if member.is_erased:
        raise InputError(_("This member's details have been erased."))
    return series


def _withdraw_open_answers(member: SeriesMember) -> None:
    member.approvals.filter(round__state=SeriesRound.State.OPEN).delete()


@transaction.atomic
def add_members(series: Series, actor: User, people: Sequence[Invitee], weight: int = 1) -> None:
    lock(series)
    if series.members.count() + len(people) > MOST_MEMBERS:
        raise InputError(_("A series can have %(most)s members at most."), most=MOST_MEMBERS)
    _refuse_namesakes([person.name for person in people], series.members.all())
    SeriesMember.objects.bulk_create(
        SeriesMember(series=series, name=p.name, email=p.email, weight=weight) for p in people
    )
    log(series, actor, "joined", count=len(people), weight=weight)


@transaction.atomic
def change(member: SeriesMember, actor: User, name: str, email: str, weight: int) -> None:
    series = _locked(member)
    _refuse_namesakes([name], series.members.exclude(pk=member.pk))
    if weight != member.weight and series.rounds.filter(state=SeriesRound.State.OPEN).exists():
        raise InputError(_("Weights cannot change while a round is open. Close it first."))
    if email.lower() != member.email:
        member.mailed_at = None
    member.name, member.email, member.weight = name, email.lower(), weight
    member.save(update_fields=["name", "email", "weight", "mailed_at"])
    log(series, actor, "member", member=member.pk, weight=weight)


@transaction.atomic
def set_left(member: SeriesMember, actor: User | None, has_left: bool) -> None:
    """Somebody who comes back keeps their record, so leaving wipes no debt."""
    series = _locked(member)
    if member.has_left != has_left:
        member.has_left = has_left
        member.save(update_fields=["has_left"])
        _withdraw_open_answers(member)
        log(series, actor, "left" if has_left else "returned", member=member.pk)


def _shut_out(member: SeriesMember) -> None:
    member.secret, member.claimed_by = new_secret(), ""
    member.claimed_at = member.mailed_at = None
    member.save()
    _withdraw_open_answers(member)
    for forget in hooks.on_forgetting:
        forget(member)


@transaction.atomic
def reissue(member: SeriesMember, actor: User) -> None:
    """The new link shows nothing that was answered through the old one."""
    series = _locked(member)
    if series.rounds.filter(state=SeriesRound.State.CLOSED).exists():
        raise InputError(_("A round is being counted. Try again once it is decided."))
    _shut_out(member)
    log(series, actor, "reissued", member=member.pk)


@transaction.atomic
def erase(member: SeriesMember) -> None:
    """Past approvals stay, without the name, since everybody's turn depends on them."""
    series = lock(member.series, even_if_ended=True)
    place = series.members.filter(pk__lte=member.pk).count()
    member.name = gettext("Former member %(number)s") % {"number": place}
    member.email, member.has_left, member.is_erased = "", True, True
    _shut_out(member)
    forget_history()


def forget_browser(member: SeriesMember) -> None:
    SeriesMember.objects.filter(pk=member.pk).update(claimed_by="")


def unmailed(series: Series) -> QuerySet[SeriesMember]:
    return series.members.filter(claimed_at=None, mailed_at=None, has_left=False).exclude(email="")


@transaction.atomic
def mail_invitations(series: Series, actor: User) -> None:
    lock(series)
    log(series, actor, "mailed")
    mail_the_unmailed.enqueue(series.pk, translation.get_language())


@task(queue_name=Queue.MAIL)
def mail_the_unmailed(series_id: int, language: str | None) -> None:
    """Safe to run again. Whoever could not be reached stays marked as not emailed."""
    series = Series.objects.filter(pk=series_id).first()
    with translation.override(language):
        for member in unmailed(series) if series else ():
            try:
                _invite(member)
            except mail.MailError as error:
                logger.error("An invitation to series %s: %s", series_id, error.cause.template)
                if not isinstance(error, mail.AddressError):
                    return


@worded_for_citizens()
def _invite(member: SeriesMember) -> None:
    facts = {
        "name": member.name,
        "organisation": member.series.organisation.name,
        "title": member.series.shown_name(),
        "link": passes.invitation(member),
    }
    body = gettext(
        "Hello %(name)s,\n\n%(organisation)s invites you to have your say in “%(title)s”.\n\n"
        "%(link)s\n\nThis link is for you alone, and works once. Your browser will then remember "
        "you from round to round."
    )
    stop = quiet.stop_link(member.series.organisation, quiet.Kind.INVITATIONS, member.email)
    mail.send(member.email, gettext("You are invited: %(title)s") % facts, body % facts, stop=stop)
    row = SeriesMember.objects.filter(pk=member.pk, secret=member.secret)
    row.update(mailed_at=timezone.now())
