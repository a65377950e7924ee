"""Whose money went where."""

from fractions import Fraction
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext

from elections import formatting
from explanations.queries import Explained
from explanations.views.guards import page, result_view
from foundation.charts.flow import FlowChart, Node

if TYPE_CHECKING:
    from explanations.engine.votes.overview.flows import Flows, Source, Target


@result_view
def flow(request: HttpRequest, explained: Explained) -> HttpResponse:
    is_money = explained.contest.for_budget
    title = gettext("Whose money went where") if is_money else gettext("Whose votes elected whom")
    flows: Flows | None = explained.part("flows")
    if flows is None:
        return page(request, "overview/waiting", explained, title=title)
    amounts = flows["amounts"]
    chart = FlowChart(
        sources=[
            _source(explained, source, sum(row), is_first=not place)
            for place, (source, row) in enumerate(zip(flows["sources"], amounts, strict=True))
        ],
        targets=[_target(explained, target) for target in flows["targets"]],
        amounts=amounts,
        shown=[[_about(explained, amount) for amount in row] for row in amounts],
        headings=(gettext("From"), gettext("To")),
    )
    kinds = {target["kind"] for target in flows["targets"]}
    return page(
        request,
        "overview/flow",
        explained,
        title=title,
        chart=chart.render() if any(map(any, amounts)) else "",
        pictured=flows["pictured"],
        has_leftover_winners="from-leftover" in kinds,
    )


def _about(explained: Explained, amount: float) -> str:
    if not explained.contest.for_budget:
        return formatting.number(round(Fraction(amount), 2))
    places = 0 if explained.setting.budget >= 1000 else 2
    return explained.voice.money(round(Fraction(amount), places))


def _source(explained: Explained, source: "Source", total: float, *, is_first: bool) -> Node:
    amount = _about(explained, total)
    if not explained.contest.for_budget:
        amount = gettext("seats: %(amount)s") % {"amount": amount}
    if source["kind"] == "leftover":
        return Node(gettext("Left over, not paid by any voter"), amount, quiet=True)
    chose = (
        gettext("Voters who chose %(name)s") if is_first else gettext("Others who chose %(name)s")
    )
    label = {
        "chose": chose % {"name": explained.narrator.terms.name(source["option"])},
        "other-winners": gettext("Everyone else who chose a winner"),
        "no-winner": gettext("Voters who chose no winner"),
    }[source["kind"]]
    return Node(label, f"{explained.voice.voters(source['voters'])} · {amount}")


def _target(explained: Explained, target: "Target") -> Node:
    setting, keys, is_money = explained.setting, target["options"], explained.contest.for_budget
    if target["kind"] == "unspent":
        left = setting.budget - setting.count.cost
        if is_money:
            return Node(gettext("Not spent"), explained.voice.money(left), quiet=True)
        return Node(gettext("Empty seats"), formatting.number(left), quiet=True)
    cost = explained.voice.money(sum(map(setting.cost, keys), Fraction(0))) if is_money else ""
    if len(keys) == 1:
        return Node(explained.options[keys[0]].shown("title"), cost, explained.option_url(keys[0]))
    template = (
        ngettext("%(number)s other winner", "%(number)s other winners", len(keys))
        if target["kind"] == "winners"
        else ngettext(
            "%(number)s winner from what was left over",
            "%(number)s winners from what was left over",
            len(keys),
        )
    )
    return Node(template % {"number": formatting.number(len(keys))}, cost)
