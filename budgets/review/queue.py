"""The proposals that staff work through, on a page and as a table."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from budgets.models import Process, Proposal, Standing
from budgets.models.proposals import ProposalQuerySet
from elections.engine.money import to_decimal
from foundation.access.models import User
from foundation.access.permissions import GRANTS, Permission
from foundation.tables.writing import Cell

ORDERS = {
    "": (_("Oldest first"), ["number"]),
    "newest": (_("Newest first"), ["-number"]),
    "support": (_("Most support first"), ["-support_count", "number"]),
    "title": (_("By title"), ["title", "number"]),
}
COLUMNS = (
    *("number", "title", "text", "signature", "category", "district", "address"),
    *("latitude", "longitude", "rough_cost", "cost", "currency", "supports", "standing"),
    *("reason", "appealed", "joined_with", "hidden", "reviewer", "sent_at", "decided_at"),
)


def sent_to(process: Process) -> ProposalQuerySet:
    """Hidden ones too. A draft is its author's alone."""
    return process.proposals.exclude(standing=Standing.DRAFT)


def reviewers_of(process: Process) -> QuerySet[User]:
    roles = [role for role, granted in GRANTS.items() if Permission.MANAGE_VOTES in granted]
    members = process.organisation.memberships.filter(role__in=roles)
    return User.objects.filter(pk__in=members.values("user")).order_by("name", "pk")


def tallies(process: Process) -> dict[str, int]:
    shown = process.proposals.public().values_list("standing").annotate(Count("pk"))
    return dict(shown.order_by())


def matching(process: Process, asked: dict[str, Any]) -> QuerySet[Proposal]:
    found = sent_to(process).matching(asked.get("q", ""))
    if asked.get("standing") == "hidden":
        found = found.filter(is_hidden=True)
    elif asked.get("standing"):
        found = found.filter(standing=asked["standing"], is_hidden=False)
    for name in ("district", "reviewer"):
        if asked.get(name):
            found = found.filter(**{name: None if asked[name] == "none" else asked[name]})
    if asked.get("category"):
        found = found.filter(category=asked["category"])
    only = {
        "uncosted": Q(cost=None),
        "supported": Q(support_count__gte=process.supports_needed),
        "unsupported": Q(support_count__lt=process.supports_needed),
    }
    found = found.filter(only.get(asked.get("only", ""), Q()))
    return found.order_by(*ORDERS[asked.get("order", "")][1])


def rows(process: Process, proposals: QuerySet[Proposal]) -> Iterator[list[Cell]]:
    """A file travels, so it holds no email address, note or appeal, and no hidden words."""
    listed = proposals.select_related("district", "reviewer").annotate(
        joined_with=F("merged_into__number"), appeal_key=F("appeal")
    )
    for each in listed.iterator():
        written: list[Cell] = [each.title, each.text, each.signature, each.category]
        place: list[Cell] = [str(each.district or ""), each.address]
        theirs = [*written, *place, each.latitude, each.longitude]
        costs, times = (each.rough_cost, each.cost), (each.created_at, each.decided_at)
        yield [
            each.number,
            *([None] * len(theirs) if each.is_hidden else theirs),
            *(None if cost is None else to_decimal(cost) for cost in costs),
            process.currency,
            each.support_count,
            each.standing,
            each.reason,
            each.appeal_key is not None,
            each.joined_with,
            each.is_hidden,
            str(each.reviewer or ""),
            *(t.astimezone(process.zone).isoformat("T", "seconds") if t else None for t in times),
        ]
