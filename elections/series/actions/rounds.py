"""Rounds are drafted, opened, closed and then decided. Those open together close together."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from elections.models import Approval, Series, SeriesMember, SeriesOption, SeriesRound
from elections.series import deciding, hooks
from elections.series.actions.locking import lock, log
from foundation.access.models import User
from foundation.jobs.actions import Progress, start_job
from foundation.messages import InputError, _

State = SeriesRound.State

MOST_ROUNDS = 1000
MOST_TOGETHER = 30
ADDED_MEANWHILE = _("The rounds changed a moment ago. Check them before you add more.")


def last_number(series: Series) -> int:
    return series.rounds.aggregate(last=Max("number"))["last"] or 0


def _options(series: Series, names: Sequence[str]) -> list[SeriesOption]:
    known = {option.name.casefold(): option for option in series.options.all()}
    return [known.get(name.casefold()) or series.options.create(name=name) for name in names]


@transaction.atomic
def draft(
    series: Series, actor: User, titles: Sequence[str], options: Sequence[str], after: int
) -> None:
    """Add a round for each title. `after` is the last round that the organiser knew of."""
    lock(series)
    if after != last_number(series):
        raise InputError(ADDED_MEANWHILE)
    if after + len(titles) > MOST_ROUNDS:
        raise InputError(_("A series can have %(most)s rounds at most."), most=MOST_ROUNDS)
    if series.rounds.filter(state=State.DRAFT).count() + len(titles) > MOST_TOGETHER:
        raise InputError(_("At most %(most)s rounds can open together."), most=MOST_TOGETHER)
    offered = _options(series, options)
    for number, title in enumerate(titles, after + 1):
        series.rounds.create(number=number, title=title).options.set(offered)
    log(series, actor, "drafted", count=len(titles))


@transaction.atomic
def drop(series: Series, actor: User, round_id: int) -> None:
    lock(series)
    round = series.rounds.filter(pk=round_id, state__in=[State.DRAFT, State.OPEN]).first()
    if round is None:
        raise InputError(_("That round has closed, or is gone already."))
    log(series, actor, "dropped", number=round.number)
    round.delete()
    for later in series.rounds.filter(number__gt=round.number):
        later.number -= 1
        later.save(update_fields=["number"])
    series.options.filter(rounds=None, features={}).delete()
    was_timed = round.state == State.OPEN or series.opens_at
    if was_timed and not series.rounds.filter(state=round.state).exists():
        series.closes_at = series.opens_at = series.repeat_days = None
        series.save()


@transaction.atomic
def start(
    series: Series,
    actor: User,
    opens_at: datetime | None = None,
    closes_at: datetime | None = None,
    repeat_days: int | None = None,
) -> None:
    """Open the drafts, now or at `opens_at`."""
    lock(series)
    if series.rounds.filter(state__in=[State.OPEN, State.CLOSED]).exists():
        raise InputError(_("More rounds can open once the present ones are decided."))
    if not series.rounds.filter(state=State.DRAFT).exists():
        raise InputError(_("There is no round to open. Add one first."))
    series.opens_at, series.closes_at, series.repeat_days = opens_at, closes_at, repeat_days
    series.save()
    if opens_at:
        log(series, actor, "timed")
    else:
        _open(series, actor)


@transaction.atomic
def retime(
    series: Series, actor: User, closes_at: datetime | None, repeat_days: int | None
) -> None:
    lock(series)
    if not series.rounds.filter(state=State.OPEN).exists():
        raise InputError(_("No round is open."))
    series.closes_at, series.repeat_days = closes_at, repeat_days
    series.save()
    log(series, actor, "timed")


def _open(series: Series, actor: User | None) -> None:
    count = series.rounds.filter(state=State.DRAFT).update(state=State.OPEN)
    series.opens_at = None
    series.save()
    log(series, actor, "opened", count=count)


@transaction.atomic
def close(series: Series, actor: User | None, round_id: int) -> None:
    """Close the open rounds, if `round_id` is one. So a second click cannot close the next."""
    lock(series, even_if_ended=True)
    round = series.rounds.filter(pk=round_id, state__in=[State.OPEN, State.CLOSED]).first()
    if round is None:
        return
    if round.state == State.OPEN:
        _freeze(series, actor)
    elif series.job and not series.job.finished:
        return
    title = gettext("Deciding “%(title)s”") % {"title": series.title}
    series.job = start_job(series.organisation, decide, title, series_id=series.pk)
    series.save()


def _freeze(series: Series, actor: User | None) -> None:
    rounds = series.rounds.filter(state=State.OPEN)
    for round in rounds:
        for vote in hooks.before_deciding:
            vote(round)
    weight = SeriesMember.objects.filter(pk=OuterRef("member")).values("weight")
    Approval.objects.filter(round__in=rounds).update(weight=Subquery(weight))
    log(series, actor, "closed", count=rounds.update(state=State.CLOSED))


def decide(progress: Progress, series_id: int) -> None:
    if series := Series.objects.filter(pk=series_id).first():
        decide_now(series)


def decide_now(series: Series) -> None:
    """Counts outside the lock: nothing that it reads can change once the rounds have closed."""
    if rounds := deciding.decide_closed(series):
        _store(series, rounds)


@transaction.atomic
def _store(series: Series, rounds: Sequence[SeriesRound]) -> None:
    lock(series, even_if_ended=True)
    if not series.rounds.filter(pk=rounds[0].pk, state=State.CLOSED).exists():
        return
    for round in rounds:
        round.state, round.decided_at = State.DECIDED, timezone.now()
        round.save()
    log(series, None, "decided", count=len(rounds))
    _repeat(series, rounds)


def _repeat(series: Series, decided: Sequence[SeriesRound]) -> None:
    """Open the drafts, or else the same rounds again. It stops when no person answers."""
    last = last_number(series)
    is_wanted = Approval.objects.filter(round__in=decided, by_model=False).exists()
    if not (series.repeat_days and series.closes_at and is_wanted) or (
        last + len(decided) > MOST_ROUNDS
    ):
        series.closes_at = series.repeat_days = None
        series.save()
        return
    if not series.rounds.filter(state=State.DRAFT).exists():
        for number, round in enumerate(decided, last + 1):
            series.rounds.create(number=number, title=round.title).options.set(round.options.all())
    # Days are added on the wall clock, so 18:00 stays 18:00 when the clocks change.
    step = timedelta(days=series.repeat_days)
    closes_at = series.closes_at.astimezone(series.organisation.zone) + step
    while closes_at <= timezone.now():
        closes_at += step
    series.closes_at = closes_at
    _open(series, None)


def keep_times() -> None:
    now = timezone.now()
    is_due = Q(opens_at__lte=now) | Q(closes_at__lte=now, rounds__state=State.OPEN)
    for series in Series.objects.filter(is_due).distinct():
        with transaction.atomic():
            lock(series, even_if_ended=True)
            round = series.rounds.filter(state=State.OPEN).first()
            if series.opens_at and series.opens_at <= now:
                _open(series, None)
            elif round and series.closes_at and series.closes_at <= now:
                close(series, None, round.pk)
