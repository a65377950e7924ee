"""What the map can show. The map and its list read the same rows, so they cannot disagree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Case, F, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from budgets.models import Process, Progress, Project, Proposal, Standing
from budgets.models.proposals import ProposalQuerySet
from budgets.searching import having_words
from elections.models import Election, Kind, Option

type Rows = QuerySet[Any]
"""Each has `title`, `ref`, `status`, `price`, `area`, `street`, `lat` and `lon`."""

OFF_THE_MAP = (Standing.DRAFT, Standing.MERGED, Standing.WITHDRAWN)
_PLACE = {
    "area": F("district__name"),
    "street": F("address"),
    "lat": F("latitude"),
    "lon": F("longitude"),
}


def _proposals(process: Process) -> Rows:
    return (
        Proposal.objects.public()
        .filter(process=process)
        .exclude(standing__in=OFF_THE_MAP)
        .annotate(ref=F("number"), status=F("standing"), price=F("cost"), **_PLACE)
        .order_by("-number")
    )


def _options(process: Process) -> Rows:
    def of_proposal(name: str) -> Case:
        return Case(When(proposal__is_hidden=False, then=F(f"proposal__{name}")))

    shown = Election.objects.public().filter(process=process)
    return (
        Option.objects.filter(contest__election__in=shown, withdrawn=False)
        .exclude(contest__kind=Kind.MOTION)
        .annotate(
            ref=of_proposal("number"),
            status=Value(""),
            price=Case(When(contest__budget__isnull=False, then=F("cost"))),
            area=Coalesce(
                NullIf("district", Value("")),
                NullIf("contest__district", Value("")),
                of_proposal("district__name"),
                output_field=TextField(),
            ),
            street=of_proposal("address"),
            lat=of_proposal("latitude"),
            lon=of_proposal("longitude"),
        )
        .order_by("title", "pk")
    )


def _winners(process: Process) -> Rows:
    shown = Q(proposal=None) | Q(proposal__is_hidden=False)
    place = _PLACE | {
        name: Case(When(shown, then=_PLACE[name])) for name in ("street", "lat", "lon")
    }
    return (
        Project.objects.public()
        .filter(process=process)
        .annotate(ref=F("pk"), status=F("progress"), price=F("budget"), **place)
        .order_by("title", "pk")
    )


@dataclass(frozen=True)
class Layer:
    label: StrOrPromise
    when_empty: StrOrPromise
    rows: Callable[[Process], Rows]
    page: str
    """The name of the URL that takes a row's `ref`."""
    statuses: Mapping[Any, StrOrPromise] = field(default_factory=dict)

    def matching(self, process: Process, district: str = "", words: str = "") -> Rows:
        rows = self.rows(process)
        if isinstance(rows, ProposalQuerySet):
            rows = rows.matching(words)
        else:
            rows = having_words(rows, words, "title", "street")
        return rows.filter(area__iexact=district) if district else rows

    def link_start(self, process: Process) -> str:
        """Reversing a URL for each of 5,000 rows would take longer than the rest of the page."""
        return process.url(self.page, 0).removesuffix("0/")


LAYERS = {
    "proposals": Layer(
        _("All proposals"),
        _("Proposals appear here as soon as people send them."),
        _proposals,
        "proposal",
        dict(Standing.choices),
    ),
    "ballot": Layer(
        _("On the ballot"), _("The options appear here when the vote opens."), _options, "proposal"
    ),
    "winners": Layer(
        _("Winners"),
        _("The winners appear here when the result is published."),
        _winners,
        "project",
        dict(Progress.choices),
    ),
}


def layer_for_today(process: Process) -> str:
    """The latest that has anything in it."""
    filled = (name for name in ("winners", "ballot") if LAYERS[name].rows(process).exists())
    return next(filled, "proposals")
