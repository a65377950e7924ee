"""A question of a real vote, as the options and settings of a simulated one."""

from typing import Any

from django.db.models import Q, QuerySet

from elections.engine.money import to_decimal
from elections.models import Contest
from elections.models.contests import Kind
from foundation.access.models import Organisation
from lab.engine.tables import as_csv


def usable(organisation: Organisation) -> QuerySet[Contest]:
    votes = organisation.elections.managed().filter(rehearsal_of=None)
    return (
        Contest.objects.filter(Q(budget__isnull=False) | Q(seats__isnull=False), election__in=votes)
        .exclude(kind=Kind.MOTION)
        .select_related("election")
        .order_by("-election", "pk")
    )


def name_of(contest: Contest) -> str:
    return ": ".join(dict.fromkeys([contest.election.title, str(contest)]))


def options_table(contest: Contest) -> bytes:
    rows = [
        (option.key, option.title, to_decimal(option.cost), option.district or contest.district)
        for option in contest.options.filter(withdrawn=False)
    ]
    return as_csv(("id", "title", "cost", "neighbourhood"), rows)


def settings_of(contest: Contest, ballot_size: int) -> dict[str, Any]:
    """Voters tick `ballot_size` options, as far as the real ballot allows."""
    size = min(max(ballot_size, contest.min_choices), contest.max_choices or 10**9)
    if contest.budget is None:
        return {"vote": "seats", "vote_seats": contest.seats, "ballot_size": size}
    return {"vote": "budget", "vote_budget": float(contest.budget), "ballot_size": size}
