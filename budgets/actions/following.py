"""Following a project by email, with no account. None of this is in the audit log."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_lazy

from budgets.models import Follower, Progress, Project
from budgets.notices import ask_to_confirm
from foundation import personal_data
from foundation.access.models import Organisation
from foundation.access.throttle import Limit

UNCONFIRMED_KEPT_FOR = timedelta(days=7)
CONFIRMATIONS_TO = Limit("follow-to", attempts=20, window=timedelta(days=1))
ASKED_AGAIN_AFTER = timedelta(minutes=10)


@transaction.atomic
def ask_to_follow(project: Project, email: str) -> None:
    """Says nothing of whether the address follows already, or has had its share of mail."""
    email, now = email.lower(), timezone.now()
    defaults = {"language": translation.get_language() or ""}
    follower, is_new = project.followers.get_or_create(email=email, defaults=defaults)
    earlier = project.followers.filter(pk=follower.pk, asked_at__lte=now - ASKED_AGAIN_AFTER)
    if (is_new or earlier.update(asked_at=now)) and CONFIRMATIONS_TO.allow(email):
        ask_to_confirm(follower)


def confirm(follower: Follower) -> None:
    Follower.objects.filter(pk=follower.pk).update(is_confirmed=True)


def forget_unconfirmed() -> None:
    asked_before = timezone.now() - UNCONFIRMED_KEPT_FOR
    Follower.objects.filter(is_confirmed=False, asked_at__lt=asked_before).delete()


def followed_by(organisation: Organisation, email: str) -> QuerySet[Follower]:
    return Follower.objects.filter(project__process__organisation=organisation, email=email)


def unfollow_all(organisation: Organisation, email: str) -> None:
    followed_by(organisation, email).delete()


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    for follower in followed_by(organisation, email).select_related("project"):
        yield {
            gettext("Project"): follower.project.title,
            gettext("Email address"): follower.email,
            gettext("Language"): follower.language,
            gettext("Asked on"): follower.asked_at.date().isoformat(),
            gettext("Confirmed"): follower.is_confirmed,
        }


def _sweep(organisation: Organisation, ended_before: datetime) -> int:
    """Building can take years, so the time runs from a finished project's last update."""
    finished = Project.objects.filter(
        process__organisation=organisation, progress__in=(Progress.BUILT, Progress.DROPPED)
    )
    quiet = finished.annotate(last=Max("updates__day")).filter(last__lt=ended_before.date())
    unseen = Project.objects.filter(process__organisation=organisation).exclude(
        pk__in=Project.objects.public()
    )
    stale = Follower.objects.filter(
        Q(project__in=quiet.values("pk")) | Q(project__in=unseen), asked_at__lt=ended_before
    )
    return stale.delete()[1].get(Follower._meta.label, 0)


HOLDING = personal_data.Holding(gettext_lazy("Projects you follow"), _export, unfollow_all, _sweep)
