"""What a series holds about its members."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from elections.models import SeriesMember
from elections.series import hooks, shares
from elections.series.actions import members, setting_up
from foundation import personal_data
from foundation.access.models import Organisation

LONGEST_IDLE = timedelta(days=400)  # Some groups decide once a year.
ERASING_NOTE = gettext_lazy(
    "You leave the series. Your past approvals stay without your name, because other people's "
    "turns depend on them."
)


def register() -> None:
    title = gettext_lazy("Series of decisions")
    personal_data.register(
        "series", personal_data.Holding(title, _export, _erase, sweep, ERASING_NOTE, _holders)
    )


def _members(organisation: Organisation, email: str) -> QuerySet[SeriesMember]:
    everyone = SeriesMember.objects.filter(series__organisation=organisation)
    return everyone.filter(email=email).exclude(email="").select_related("series")


def _holders(organisation: Organisation, email: str) -> list[str]:
    return list({m.name.casefold(): m.name for m in _members(organisation, email)}.values())


def _details(member: SeriesMember) -> dict[str, object]:
    return {
        gettext("Series"): member.series.title,
        gettext("Name"): member.name,
        gettext("Email address"): member.email,
        gettext("Weight"): member.weight,
    }


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    """An owner can download this for somebody, so it holds no approvals."""
    for member in _members(organisation, email):
        elsewhere = gettext("Only your private page shows these.")
        yield _details(member) | {gettext("Your answers"): elsewhere}


def own_copy(member: SeriesMember) -> dict[str, object]:
    names = dict(member.series.options.values_list("pk", "name"))
    approvals = shares.own_approvals(member).select_related("round").defer("round__account")
    answers = [
        {
            gettext("Round"): str(approval.round),
            gettext("Approved"): [names[option] for option in approval.options],
            gettext("Cast by your model"): approval.by_model,
        }
        for approval in approvals.order_by("round__number")
    ]
    copy = _details(member) | {gettext("Your answers"): answers}
    for export in hooks.exports:
        copy |= export(member)
    return copy


def _erase(organisation: Organisation, email: str) -> None:
    for member in _members(organisation, email):
        members.erase(member)


def sweep(organisation: Organisation, ended_before: datetime) -> int:
    idle = organisation.series.filter(ended_at=None, touched_at__lt=timezone.now() - LONGEST_IDLE)
    for pk in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            if series := idle.select_for_update().filter(pk=pk).first():
                setting_up.end(series, None)
    due = SeriesMember.objects.filter(
        series__organisation=organisation, series__ended_at__lt=ended_before, is_erased=False
    ).select_related("series")
    for member in due:
        members.erase(member)
    return len(due)
