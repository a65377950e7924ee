"""Was it fair? The certificate, the checks on groups, and where the money went."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from elections import formatting
from elections.outcome import Outcome
from explanations.engine.voice import rounded
from explanations.queries import Explained
from explanations.views.guards import page, result_view
from foundation.charts.pairs import PairChart
from foundation.messages import _

if TYPE_CHECKING:
    from explanations.engine.votes.overview.certificate import Certificate
    from explanations.engine.votes.overview.groups import GroupCheck
    from explanations.engine.votes.overview.spending import Slice

# For budgets, then for seats.
CONDITIONS = {
    "within_share": (
        _("Nobody paid more than their share."),
        _("Nobody used more than their share of the seats."),
    ),
    "only_chosen": (
        _("Nobody paid for a project that they did not choose."),
        _("Nobody’s share went to a candidate they did not choose."),
    ),
    "add_up": (
        _("The payments for each winner add up to exactly its cost."),
        _("The shares behind each winner add up to exactly one seat."),
    ),
    "none_affordable": (
        _("No other project that could win has voters with money to spare for its whole cost."),
        _("No other candidate who could win has voters with a whole seat to spare."),
    ),
    "within_budget": (
        _("The winners cost no more than the budget."),
        _("There are no more winners than seats."),
    ),
}
PROMISES = {
    "JR": _("A group big enough for a seat, who agree on a candidate, should not all go without."),
    "PJR": _(
        "A group big enough for several seats, who agree on that many candidates, should have "
        "that many winners between them."
    ),
    "EJR": _("In such a group, at least one voter should have that many winners."),
    "EJR+": _("The same should hold even if the group agrees on just one candidate who lost."),
    "EJR+1": _(
        "A project should not lose if a group of its voters got so little else that their part "
        "of the budget could pay for it too."
    ),
}


@result_view
def fair(request: HttpRequest, explained: Explained) -> HttpResponse:
    fairness = fairness_of(explained)
    if fairness is None:
        return page(request, "overview/waiting", explained, title=gettext("Was it fair?"))
    return page(request, "overview/fair", explained, **fairness, outcome=outcome_of(explained))


def outcome_of(explained: Explained) -> Outcome:
    prefetch_related_objects([explained.contest], "options")
    return Outcome(explained.contest, explained.result, explained.count)


def fairness_of(explained: Explained) -> dict[str, Any] | None:
    stored = explained.part("fairness")
    if stored is None:
        return None
    certificate, homes = stored["certificate"], stored["homes"]
    votes = (
        gettext("Share of the points") if explained.result.points else gettext("Share of the votes")
    )
    context = {
        "certificate": certificate and _certificate(explained, certificate),
        "groups": [_group(explained, check) for check in stored["groups"]],
        "verdicts": {check["verdict"] for check in stored["groups"]},
        "districts": _pairs(explained, stored["districts"], votes, gettext("No district")),
        "categories": _pairs(explained, stored["categories"], votes, gettext("No category")),
    }
    if homes:
        voters, rest = gettext("Share of the voters"), gettext("Elsewhere, or not stated")
        context["homes"] = _pairs(explained, homes["slices"], voters, rest, homes["rounded_to"])
        context["rounded_to"] = formatting.percent(homes["rounded_to"])
    return context


def _certificate(explained: Explained, certificate: "Certificate") -> dict[str, Any]:
    terms, setting, checks = explained.narrator.terms, explained.setting, certificate["checks"]
    return {
        "holds": all(checks.values()),
        "conditions": [
            (gettext(texts[terms.for_seats]), checks[name]) for name, texts in CONDITIONS.items()
        ],
        "allowance": terms.amount(certificate["allowance"]),
        "even_share": terms.amount(setting.even_share),
        "was_saved": any(s.stage == "phragmen" and s.outcome == "won" for s in setting.count.steps),
        "was_raised": (setting.count.share or 0) > setting.even_share,
        "outside": [explained.options[key] for key in certificate["outside"]],
    }


def _group(explained: Explained, check: "GroupCheck") -> dict[str, str]:
    voice, name = explained.voice, check["name"]
    values = {
        "voters": voice.voters(check["voters"]),
        "options": explained.narrator.terms.names(check["options"]),
        "cost": voice.money(sum(map(explained.setting.cost, check["options"]), Fraction(0))),
        "seats": check["deserved"],
        "money": voice.money(rounded(Fraction(check["deserved"]))),
    }
    if name == "EJR+1":
        left_out = gettext(
            "Left out: %(voters)s who all chose %(options)s. Their part of the budget is "
            "%(money)s. That covers its %(cost)s, on top of the winners that any one of them chose."
        )
    elif name == "PJR":
        left_out = gettext(
            "Left out: %(voters)s who all chose %(options)s. They are enough for %(seats)s of "
            "the seats, but have fewer winners than that between them."
        )
    else:
        left_out = gettext(
            "Left out: %(voters)s who all chose %(options)s. They are enough for %(seats)s of "
            "the seats, but none of them has that many winners."
        )
    return {
        "name": gettext("EJR+ up to one project") if name == "EJR+1" else name,
        "verdict": check["verdict"],
        "promise": gettext(PROMISES[name]),
        "left_out": left_out % values,
    }


def _pairs(
    explained: Explained, slices: list["Slice"], measure: str, rest: str, step: float = 0.001
) -> SafeString | None:
    is_money = explained.contest.for_budget
    got = gettext("Share of the money") if is_money else gettext("Share of the seats")
    named = explained.contest.election.named
    rows = [(named(part["name"] or "") or rest, part["asked"], part["got"]) for part in slices]

    def show(share: float) -> str:
        number = (
            formatting.number(100 * share, 1)
            if step < 0.01
            else formatting.number(round(100 * share))
        )
        return gettext("%(number)s%%") % {"number": number}

    return PairChart((measure, got), rows, show).render() if rows else None
