"""The plans on the table, and who is behind them."""

from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext

from foundation.privacy import SMALLEST_GROUP
from negotiation.engine.dividing.shares import MOST_POINTS
from negotiation.models import Case, Party, Plan, Stance

MOST_DOUBTS = 3
MOST_COUNTERS = 10


def items(case: Case) -> tuple[str, ...]:
    return case.shown_domain.issues[0].levels


def top_score(case: Case) -> int:
    return MOST_POINTS if case.kind == Case.Kind.DIVISION else 100


def points(party: Party) -> list[int]:
    return list((party.stated or {})["points"])


def worth(party: Party, plan: Plan) -> int:
    own = points(party)
    if party.case.kind == Case.Kind.CHOICE:
        return own[int(plan.picks[0])]
    return sum(value for value, pick in zip(own, plan.picks, strict=True) if pick == party.pk)


def needed(case: Case) -> int:
    """How many must accept one plan."""
    people = case.taking_part.count()
    bars = {"most": people // 2 + 1, "two_thirds": -(-2 * people // 3)}
    return bars.get(case.terms.get("needed"), people)


def plan_name(plan: Plan) -> str:
    if not plan.number:
        return gettext("The mediator's proposal")
    return gettext("Counter-proposal %(number)s") % {"number": plan.number}


def owners(plan: Plan, heirs: list[Party]) -> list[int | None]:
    places = {heir.pk: place for place, heir in enumerate(heirs)}
    return [places.get(pick) for pick in plan.picks]


def rows(case: Case, plan: Plan, parties: list[Party]) -> list[tuple[str, str]]:
    """A plan in words that everybody may see."""
    if case.kind == Case.Kind.CHOICE:
        return [(gettext("The choice"), items(case)[plan.picks[0]])]
    held: dict[int | None, list[str]] = {}
    for name, pick in zip(items(case), plan.picks, strict=True):
        held.setdefault(pick, []).append(name)
    found = [(p.name, "; ".join(held.get(p.pk, [])) or gettext("Nothing")) for p in parties]
    if None in held:
        found.append((gettext("Left over"), "; ".join(held[None])))
    return found


def board(case: Case) -> dict[str, Any]:
    """What everybody may see. In a choice nobody is named, and support is counted in fives."""
    parties = list(case.parties.all())
    stances = dict(Stance.objects.filter(party__case=case).values_list("party_id", "plan_id"))
    plans = case.plans.annotate(support=Count("stances")).select_related("author")
    shown = plans.filter(Q(number=0) | Q(support__gt=0) | Q(is_agreed=True)).order_by("number")
    is_open = case.kind == Case.Kind.DIVISION
    return {
        "people": case.taking_part.count(),
        "answered": len(stances),
        "needed": needed(case),
        "refusing": [p.name for p in parties if is_open and stances.get(p.pk, 0) is None],
        "cards": [
            {
                "plan": plan,
                "name": plan_name(plan),
                "rows": rows(case, plan, parties),
                "author": plan.author.name if is_open and plan.author else "",
                "backers": [p.name for p in parties if is_open and stances.get(p.pk) == plan.pk],
                "at_least": plan.support - plan.support % SMALLEST_GROUP,
            }
            for plan in shown
            if plan.picks
        ],
    }
