"""The mediator's reasons, told to one party.

Nothing here is given the other side's preferences, so nothing here can give them away. What is
said of the other side follows from the rule and the proposal, which both parties know.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from foundation.messages import Message, _
from negotiation.engine.scenario import Domain, Outcome, Preferences

RULES = {
    "nash": _(
        "The mediator worked out what each side gains from each deal, compared with no deal. It "
        "multiplied the two gains and chose the deal with the highest result. That favours deals "
        "that are good for both over deals that are great for one."
    ),
    "kalai_smorodinsky": _(
        "The mediator worked out the most that each side could hope to gain. It chose the deal "
        "that takes both sides as evenly as it can towards that hope."
    ),
    "greatest_sum": _(
        "Of the deals that both sides like better than no deal, the mediator chose the one with "
        "the most points for the two of you together."
    ),
}


def points(utility: Fraction) -> Decimal:
    """Out of 100, to one decimal place, with no trailing zero."""
    return Decimal(round(utility * 1000)) / 10


@dataclass(frozen=True)
class Part:
    """What one issue of a deal gives a party."""

    issue: str
    level: str
    got: Fraction
    most: Fraction
    favourite: str


def parts(domain: Domain, mine: Preferences, outcome: Outcome) -> list[Part]:
    return [
        Part(issue.name, issue.levels[level], worth[level], top, issue.levels[worth.index(top)])
        for issue, worth, level in zip(domain.issues, mine.worth, outcome, strict=True)
        for top in [max(worth)]
    ]


def worth(mine: Preferences, outcome: Outcome) -> list[Message]:
    """True of any deal, whoever offers it."""
    utility = mine.utility(outcome)
    values = {"points": points(utility), "least": points(mine.reservation)}
    said = [_("By your own answers, this deal is worth %(points)s points out of 100 to you.")]
    looks_equal = values["points"] == values["least"]
    if utility < mine.reservation and looks_equal:
        said.append(_("Take care: that is just under the least that you would accept."))
    elif utility > mine.reservation > 0 and looks_equal:
        said.append(_("That is just enough for you to accept."))
    elif utility < mine.reservation:
        said.append(_("Take care: that is less than the %(least)s at which you would walk away."))
    elif utility > mine.reservation > 0:
        said.append(_("That is more than the %(least)s at which you would walk away."))
    return [Message(template, values) for template in said]


def short(domain: Domain, mine: Preferences, proposal: Outcome) -> list[Message]:
    """For a proposal on the frontier, as that of every rule is."""
    if mine.utility(proposal) == 1:
        reason = _("No deal could be better for you.")
    else:
        reason = _("Any deal that is better for you would be worse for the other side.")
    return [*worth(mine, proposal), Message(reason)]


def trade_offs(domain: Domain, mine: Preferences, proposal: Outcome) -> list[Message]:
    """Issue by issue, from the one that matters most to this party."""
    said = []
    for part in sorted(parts(domain, mine, proposal), key=lambda part: -part.most):
        if not part.most:
            template = _("%(issue)s: %(level)s. You gave this no points, so it costs you nothing.")
        elif part.got == part.most:
            template = _("%(issue)s: you get %(level)s, which earns all of its %(most)s points.")
        elif points(part.got) == points(part.most):
            template = _(
                "%(issue)s: you get %(level)s, which earns nearly all of its %(most)s points."
            )
        else:
            template = _(
                "%(issue)s: you get %(level)s, which earns %(got)s of its %(most)s points. "
                "You would have liked %(favourite)s best, but that would cost the other side."
            )
        values = vars(part) | {"got": points(part.got), "most": points(part.most)}
        said.append(Message(template, values))
    return said


def detailed(
    domain: Domain, mine: Preferences, proposal: Outcome, rule: str = "nash"
) -> list[Message]:
    return [
        *short(domain, mine, proposal),
        *trade_offs(domain, mine, proposal),
        Message(RULES[rule]),
    ]


def why_not(
    mine: Preferences, proposal: Outcome, instead: Outcome, rule: str = "nash"
) -> list[Message]:
    if instead == proposal:
        return [Message(_("That is the very deal that the mediator suggests."))]
    now, then = mine.utility(proposal), mine.utility(instead)
    values = {"now": points(now), "then": points(then)}
    if then != now and values["then"] == values["now"]:
        if then < now:
            return [Message(_("It would be very slightly worse for you."))]
        return [
            Message(_("It would be very slightly better for you, but worse for the other side."))
        ]
    if then < now:
        worse = _("It would be worse for you: %(then)s points instead of %(now)s.")
        return [Message(worse, values)]
    if then == now:
        same = _("It is worth the same %(now)s points to you, and is no better for the other side.")
        return [Message(same, values)]
    better = _(
        "It would be better for you: %(then)s points instead of %(now)s. "
        "But it would be worse for the other side."
    )
    return [Message(better, values), *_least_cost(mine.reservation, now, then, rule)]


def _least_cost(no_deal: Fraction, now: Fraction, then: Fraction, rule: str) -> list[Message]:
    """Had the other side lost less than this, the rule would have preferred the other deal."""
    if rule == "greatest_sum":
        template = _(
            "They would lose at least as many points as you gain, or be no better off than "
            "with no deal."
        )
        return [Message(template)]
    share = math.floor(100 * (then - now) / (then - no_deal))
    if rule != "nash" or not share:
        return []
    template = _(
        "They would lose at least %(share)s%% of what they gain from the mediator's deal. "
        "If they lost any less, the mediator would have preferred yours."
    )
    return [Message(template, {"share": share})]
