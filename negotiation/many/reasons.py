"""Explanations. Each takes the asker's own numbers and no other party's, so it cannot show them."""

from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from negotiation.engine.dividing.shares import bundles
from negotiation.many import table
from negotiation.models import Case, Doubt, Party, Plan


def rule(case: Case) -> str:
    if case.kind == Case.Kind.DIVISION:
        return _(
            "The mediator gives something they want to as many people as it can. Then it "
            "multiplies everybody's shares, each by their own points, and makes the answer as big "
            "as it can. One small share makes the answer small, so this favours even shares."
        )
    return {
        "greatest_sum": _(
            "The mediator counts each person's favourite as 100, adds up everybody's scores for "
            "each option, and picks the highest total."
        ),
        "nash": _(
            "The mediator looks at the options that fewest people scored 0. It counts each "
            "person's favourite as 100, multiplies the scores above 0, and picks the highest."
        ),
        "leximin": _(
            "The mediator counts each person's favourite as 100, and picks the option whose "
            "lowest score is highest. If that ties, it looks at the next lowest."
        ),
    }[case.terms.get("rule", "greatest_sum")]


def of_choice(party: Party, plan: Plan) -> dict[str, Any]:
    own, names, chosen = table.points(party), table.items(party.case), plan.picks[0]
    figures = {"score": own[chosen], "top": max(own), "favourite": names[own.index(max(own))]}
    if own[chosen] == max(own):
        summary = _("You gave this %(score)s points. You scored nothing higher.")
    else:
        summary = _("You gave this %(score)s points, and %(top)s to “%(favourite)s”.")
    ranked = sorted(range(len(own)), key=lambda option: -own[option])
    bars = [{"name": names[o], "points": own[o], "is_marked": o == chosen} for o in ranked]
    return {"summary": summary % figures, "bars": bars, "top": max(own)}


def of_division(party: Party, plan: Plan, heirs: list[Party]) -> dict[str, Any]:
    own, names = table.points(party), table.items(party.case)
    seen = bundles(own, table.owners(plan, heirs), len(heirs))
    mine = seen[heirs.index(party)]
    summary = _(
        "By your own points, you get %(share)s%% of everything: %(worth)s of %(total)s. "
        "An equal share would be %(equal)s%%."
    ) % {
        "share": _percent(mine.worth, sum(own)),
        "worth": mine.worth,
        "total": sum(own),
        "equal": _percent(1, len(heirs)),
    }
    envy = []
    for heir, theirs in zip(heirs, seen, strict=True):
        if theirs.dearest is None or theirs.worth <= mine.worth:
            continue
        if theirs.worth_without_dearest <= mine.worth:
            sentence = _(
                "What %(name)s gets is worth %(worth)s to you. Without “%(thing)s” it is worth "
                "%(rest)s, which is no more than your %(mine)s."
            )
        else:
            sentence = _(
                "What %(name)s gets is worth %(worth)s to you. Even without “%(thing)s” it is "
                "worth %(rest)s, which is more than your %(mine)s."
            )
        figures = {"worth": theirs.worth, "rest": theirs.worth_without_dearest, "mine": mine.worth}
        envy.append(sentence % (figures | {"name": heir.name, "thing": names[theirs.dearest]}))
    bars = [
        {"name": heir.name, "points": theirs.worth, "is_marked": heir == party}
        for heir, theirs in zip(heirs, seen, strict=True)
    ]
    return {
        "summary": summary,
        "envy": envy or [_("By your own points, nobody gets more than you.")],
        "bars": bars,
        "top": max(1, *(theirs.worth for theirs in seen)),
        "goods": [(names[good], own[good]) for good in mine.goods],
    }


def guarantees(plan: Plan) -> list[str]:
    """What was checked of the mediator's plan."""
    checks = plan.checks
    if "tied" in checks:
        tie = _("Another option did just as well by the rule, so the mediator drew lots.")
        return [tie if checks["tied"] else _("No other option does as well by the rule.")]
    found = []
    if checks["envy_free_up_to_one"]:
        found.append(_("Checked: nobody prefers another's share once one thing is taken from it."))
    if checks["pareto_optimal"]:
        found.append(_("Checked: nobody can get more unless somebody else gets less."))
    else:
        found.append(
            _(
                "We found no way to give somebody more without giving another less, but could "
                "not prove that there is none."
            )
        )
    if checks["exact"]:
        found.append(_("Checked: no division does better by the rule. A tie is settled by lot."))
    else:
        found.append(
            _(
                "There were too many divisions to try them all. The very best is at most "
                "%(gap)s%% better on average than this one."
            )
            % {"gap": number_format(checks["gap_percent"])}
        )
    if None in plan.picks:
        found.append(_("Things that nobody gave any points are left over."))
    return found


def answer(party: Party, proposal: Plan, doubt: Doubt) -> tuple[str, list[str]]:
    """The question, and the sentences of its answer."""
    own, names = table.points(party), table.items(party.case)
    things, now = {"wanted": names[doubt.wanted]}, table.worth(party, proposal)
    if party.case.kind == Case.Kind.CHOICE:
        question = _("Why not “%(wanted)s”?")
        then = own[doubt.wanted]
        others = {
            True: _("More than half of the others like it less than the proposal."),
            False: _("At least half of the others like it as much as the proposal, or more."),
            None: _("The group is too small to say more about the others and keep it private."),
        }
        verdict = [
            _("With everybody's scores, it does no better by the rule."),
            others[doubt.answer],
        ]
    else:
        question = _("Why not give me “%(wanted)s”?")
        then = now + own[doubt.wanted]
        if doubt.given is not None:
            question = _("Why not give me “%(wanted)s” in return for “%(given)s”?")
            things["given"] = names[doubt.given]
            then -= own[doubt.given]
        if doubt.answer:
            verdict = [_("That would do better by the rule. You can make it a counter-proposal.")]
        elif then > now:
            verdict = [
                _(
                    "But the person who has it would lose too big a part of their share, so it "
                    "does no better by the rule."
                )
            ]
        else:
            verdict = [_("You would gain nothing, and it does no better by the rule.")]
    change = _("For you it would be worth %(then)s points. The proposal is worth %(now)s.")
    return question % things, [change % {"then": then, "now": now}, *verdict]


def _percent(part: int, whole: int) -> str:
    return number_format(round(100 * part / whole, 1), 1)
