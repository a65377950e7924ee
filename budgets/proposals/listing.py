"""Reading the public's proposals."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b

from django.db import models
from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Left
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from budgets.engine.similarity import COMPARED_CHARACTERS, most_similar
from budgets.models import Process, Proposal, Standing
from foundation.tables.table import plain_words

PAGE_SIZE = 24
_GONE = (Standing.WITHDRAWN, Standing.MERGED)


class Order(models.TextChoices):
    MIXED = "", _("Shuffled")
    NEWEST = "newest", _("Newest first")
    SUPPORT = "support", _("Most supported first")
    COST = "cost", _("Cheapest first")


def found(process: Process, wanted: Mapping[str, str], seed: str) -> list[int]:
    """Keys in order. They are all that is read of the proposals on other pages."""
    proposals = process.proposals.public().matching(wanted.get("q", ""))
    names = ("district", "category", "standing")
    proposals = proposals.filter(**{name: wanted[name] for name in names if wanted.get(name)})
    if not wanted.get("standing") and not wanted.get("q", "").isdecimal():
        proposals = proposals.exclude(standing__in=_GONE)
    keys = proposals.values_list("pk", flat=True)
    match wanted.get("order"):
        case Order.NEWEST:
            return list(keys.order_by("-created_at", "-number"))
        case Order.SUPPORT:
            return list(keys.order_by("-support_count", "number"))
        case Order.COST:
            costs = proposals.order_by("number").values_list("pk", Coalesce("cost", "rough_cost"))
            return [pk for pk, cost in sorted(costs, key=lambda row: float(row[1] or "inf"))]
    # Each has its own lot, so a new proposal leaves the others in their order.
    return sorted(keys, key=lambda pk: blake2b(f"{seed} {pk}".encode(), digest_size=8).digest())


def cards(process: Process, keys: Sequence[int]) -> list[Proposal]:
    rows = _for_cards(process).filter(pk__in=keys).prefetch_related("pictures")
    return sorted(rows, key=lambda proposal: keys.index(proposal.pk))


def similar(process: Process, title: str, text: str, but: int | None = None) -> list[Proposal]:
    others = process.proposals.public().exclude(standing__in=_GONE).exclude(pk=but or 0)
    indexes = dict(others.values_list("pk", Left("words", COMPARED_CHARACTERS)))
    common = pgettext(
        "Words of three letters or more that say nothing about a proposal's subject",
        "the and for with near along from into our your their this that there new more some all "
        "are was has have would should could will can not but please like need want",
    )
    keys = most_similar(title[:200], text[:1000], indexes, plain_words(common).split())
    return sorted(_for_cards(process).filter(pk__in=keys), key=lambda one: keys.index(one.pk))


def _for_cards(process: Process) -> QuerySet[Proposal]:
    return process.proposals.public().select_related("district").defer("words")
