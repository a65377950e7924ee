"""A made-up lunch club, where six people want one thing and four want another."""

from django.db import transaction
from django.utils import timezone

from elections.models import Series
from elections.series import passes
from elections.series.actions import answering, rounds, setting_up
from elections.virtual.demo import describe_lunches
from foundation.access.invitees import Invitee
from foundation.access.models import Organisation, User

KEY = "de0000001101"
OPTIONS = ("Pizza", "Curry", "Sushi", "Salad bar")
_TASTES = {
    "Visitor": ["Sushi"],
    **{f"Made-up {name}": ["Pizza"] for name in ("Aoife", "Ben", "Chen", "Dara")},
    **{f"Made-up {name}": ["Pizza", "Curry"] for name in ("Emeka", "Fatima")},
    "Made-up Greta": ["Sushi", "Curry"],
    "Made-up Hugo": ["Sushi", "Salad bar"],
    "Made-up Ines": ["Salad bar"],
}
PAST_WEEKS = 8


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    if not Series.objects.filter(key=KEY).exists():
        _make(organisation, user)


def examples(organisation: Organisation) -> dict[str, str]:
    series = Series.objects.filter(organisation=organisation, key=KEY).first()
    visitor = series.members.order_by("pk").first() if series else None
    return {"Take fair turns in a lunch club": passes.way_back(visitor)} if visitor else {}


def _make(organisation: Organisation, user: User) -> None:
    people = [Invitee(name) for name in _TASTES]
    title = "The Friday lunch club"
    series = setting_up.create(organisation, user, KEY, people, title=title, rule="phragmen")
    series.members.update(claimed_at=timezone.now())
    rounds.draft(series, user, [""] * PAST_WEEKS, OPTIONS, 0)
    _vote(series, user, first=0)
    rounds.close(series, user, series.rounds.earliest("number").pk)
    rounds.decide_now(series)
    rounds.draft(series, user, ["This Friday"], OPTIONS, PAST_WEEKS)
    _vote(series, user, first=1)
    describe_lunches(series, user)


def _vote(series: Series, user: User, first: int) -> None:
    rounds.start(series, user)
    options = dict(series.options.values_list("name", "pk"))
    open_rounds = list(series.rounds.filter(decided_at=None).values_list("pk", flat=True))
    for member in series.members.all()[first:]:
        approved = [options[name] for name in _TASTES[member.name]]
        answering.answer(member, dict.fromkeys(open_rounds, approved))
