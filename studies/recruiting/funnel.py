"""How far people have got, in the same few queries however many they are."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median

from django.db.models import Count, OuterRef, QuerySet, Subquery

from studies import prose
from studies.definition.design import Design
from studies.models import PageRecord, Participant

Status = Participant.Status

TIMED = 500
"""Times come from this many of the latest people."""
_TURNED_AWAY = (Status.SCREENED_OUT, Status.OVER_QUOTA)


@dataclass
class Stage:
    key: str
    title: str = ""
    reached: int = 0
    finished: int = 0
    here: int = 0
    dropped: int = 0
    turned_away: int = 0
    seconds: float | None = None
    """The median."""


@dataclass
class Funnel:
    stages: list[Stage]
    statuses: Counter[str] = field(default_factory=Counter)
    by_arm: dict[str, Counter[str]] = field(default_factory=dict)
    seconds: float | None = None
    """The median from start to end, of those who completed."""


def funnel(people: QuerySet[Participant], design: Design, arm: str | None = None) -> Funnel:
    """Pages that only other versions have come last."""
    if arm:
        people = people.filter(arm=arm)
    stages = {p.key: Stage(p.key, prose.filled(p.step.title)) for p in design.pages(arm)}
    records = PageRecord.objects.filter(participant__in=people).order_by()
    for key, reached, finished in records.values_list("page").annotate(
        Count("pk"), Count("done_at")
    ):
        stage = stages.setdefault(key, Stage(key))
        stage.reached, stage.finished = reached, finished

    result = Funnel(list(stages.values()))
    result.by_arm = {each.name: Counter() for each in design.arms if arm in (None, each.name)}
    latest = PageRecord.objects.filter(participant=OuterRef("pk")).order_by("-pk").values("page")
    places = people.order_by().annotate(last=Subquery(latest[:1]))
    for name, status, key, number in places.values_list("arm", "status", "last").annotate(
        Count("pk")
    ):
        result.statuses[status] += number
        result.by_arm.setdefault(name, Counter())[status] += number
        if key in stages:
            stages[key].here += number * (status == Status.ACTIVE)
            stages[key].dropped += number * (status == Status.DROPPED)
            stages[key].turned_away += number * (status in _TURNED_AWAY)

    times: dict[str, list[float]] = defaultdict(list)
    recent = PageRecord.objects.filter(participant__in=people.order_by("-pk")[:TIMED])
    for key, shown_at, done_at in recent.values_list("page", "shown_at", "done_at"):
        if done_at:
            times[key].append((done_at - shown_at).total_seconds())
    for stage in result.stages:
        stage.seconds = median(times[stage.key]) if times[stage.key] else None
    completed = people.filter(status=Status.COMPLETED).order_by("-pk")[:TIMED]
    spans = completed.values_list("started_at", "ended_at")
    whole = [(end - start).total_seconds() for start, end in spans if end]
    result.seconds = median(whole) if whole else None
    return result
