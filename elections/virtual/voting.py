"""What a model would do in a round, and doing it when the round closes."""

from dataclasses import dataclass

from elections.engine.virtual.voting import Approves, approved
from elections.models import Approval, Series, SeriesOption, SeriesRound, Taste
from elections.virtual.features import is_described


@dataclass(frozen=True)
class Intention:
    round: SeriesRound
    approved: list[SeriesOption]
    undescribed: list[SeriesOption]
    """With any of these it stays out, or it would vote against whatever is new."""


def intention(taste: Taste, series: Series, round: SeriesRound) -> Intention:
    options = list(round.options.all())
    if undescribed := [option for option in options if not is_described(option, series)]:
        return Intention(round, [], undescribed)
    approves = Approves(taste.approves or Approves.ABOVE_AVERAGE)
    profiles = {option: option.features for option in options}
    return Intention(round, approved(taste.weights, profiles, approves), [])


def vote_for_the_absent(round: SeriesRound) -> None:
    """Under the series' lock. A member's own answer, even an empty one, always stands."""
    tastes = (
        Taste.objects.filter(member__series=round.series_id, member__has_left=False)
        .exclude(approves="")
        .exclude(member__in=round.approvals.values("member"))
        .defer("answers")
    )
    round = (
        SeriesRound.objects.select_related("series").prefetch_related("options").get(pk=round.pk)
    )
    Approval.objects.bulk_create(
        Approval(
            round=round,
            member_id=taste.member_id,
            options=sorted(option.pk for option in options),
            by_model=True,
        )
        for taste in tastes
        if (options := intention(taste, round.series, round).approved)
    )
