"""Everyone's share of the rounds, against what majority rule would have given them."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from elections import formatting
from elections.models import Approval, Series, SeriesMember, SeriesRound
from foundation.charts.pairs import PairChart

type Row = tuple[str, float, float]


@dataclass(frozen=True)
class Record:
    member_id: int
    attended: int
    won: int
    won_by_majority: int

    @property
    def shares(self) -> tuple[float, float]:
        return self.won_by_majority / self.attended, self.won / self.attended


def records(series: Series) -> list[Record]:
    """Of those who have taken part, as stored with the latest decision."""
    latest = series.rounds.filter(state=SeriesRound.State.DECIDED).last()
    return [Record(*row) for row in latest.account["records"]] if latest else []


def own_approvals(member: SeriesMember) -> QuerySet[Approval]:
    """Without those from before their link was replaced, which an organiser can do."""
    if member.claimed_at is None:
        return member.approvals.none()
    return member.approvals.exclude(round__decided_at__lt=member.claimed_at)


def own_record(member: SeriesMember, everyone: list[Record]) -> Record | None:
    earlier = member.approvals.filter(round__state=SeriesRound.State.DECIDED)
    if not member.series.is_named and earlier.exclude(pk__in=own_approvals(member)).exists():
        return None
    return next((record for record in everyone if record.member_id == member.pk), None)


def chart(series: Series, everyone: list[Record], own: Record | None) -> PairChart:
    others = [record for record in everyone if record != own]
    rows = [(gettext("You"), *own.shares)] if own else []
    rows += _by_name(series, others) if series.is_named else _in_groups(others)
    measures = (gettext("With majority rule"), gettext("In this series"))
    return PairChart(measures, rows, formatting.percent)


def _by_name(series: Series, everyone: list[Record]) -> list[Row]:
    names = dict(series.members.values_list("pk", "name"))
    return sorted((names[record.member_id], *record.shares) for record in everyone)


def _in_groups(everyone: list[Record]) -> list[Row]:
    """Sorted by share, so that a row's place says nothing of whose it is."""
    sizes = Counter(record.shares for record in everyone)
    return [
        (ngettext("%(count)s member", "%(count)s members", size) % {"count": size}, *shares)
        for shares, size in sorted(sizes.items(), reverse=True)
    ]
