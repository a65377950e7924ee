"""The one sentence that says why an option won or lost."""

from fractions import Fraction

from explanations.engine.voice import rounded
from explanations.engine.votes.facts import Code, Reason
from explanations.engine.votes.wording.terms import Terms
from foundation.messages import _

FOR_BOTH: dict[Code, str] = {
    "withdrawn": _("This option was withdrawn, so its votes could not make it win."),
    "no-votes": _("Nobody chose this option."),
    "below-threshold": _(
        "This option got %(tally)s, and the rules of the vote say that a winner needs at least "
        "%(threshold)s."
    ),
}

FOR_BUDGETS: dict[Code, str] = FOR_BOTH | {
    "most-votes": _(
        "Projects were funded in order of votes: it got %(tally)s, and there was still enough "
        "money when its turn came."
    ),
    "paid-from-shares": _(
        "Its %(voters)s had enough in their shares of the budget to pay the %(cost)s that it costs."
    ),
    "paid-from-leftover": _(
        "Its voters’ own shares did not pay for it, but it fitted in the %(room)s that was left "
        "over at the end."
    ),
    "saved-up": _("Its %(voters)s saved up the %(cost)s that it costs while there was still room."),
    "chosen": _("Nobody chose it, but there was money left when all the others had had a turn."),
    "over-budget": _("It costs %(cost)s, which is more than the whole budget of %(budget)s."),
    "excluded": _("The rules of the vote allow only one of it and %(rival)s, which won first."),
    "category-limit": _(
        "Spending on %(category)s had a limit: only %(room)s of that was left, and it costs "
        "%(cost)s."
    ),
    "no-room": _(
        "Other projects were ahead of it and used up the money: only %(room)s was left when its "
        "turn came, and it costs %(cost)s."
    ),
    "count-stopped": _(
        "The count ended before its turn, because the next project in line, %(rival)s, cost more "
        "than was left."
    ),
    "too-few-supporters": _(
        "Too few people chose it for its price: its %(voters)s had %(start)s of the budget to "
        "spend, and it costs %(cost)s."
    ),
    "money-spent": _(
        "Its voters had already helped to pay for other projects they chose: only %(held)s of "
        "their shares was left, and it costs %(cost)s."
    ),
    "costs-nothing": _("It costs nothing, and this rule only decides on projects that need money."),
}

FOR_SEATS: dict[Code, str] = FOR_BOTH | {
    "most-votes": _("The candidates with the most votes won, and %(tally)s was enough for a seat."),
    "paid-from-shares": _(
        "A seat takes %(cost)s votes, and enough of this candidate’s %(votes)s had not been used "
        "on other winners."
    ),
    "paid-from-leftover": _(
        "Seats that were left over went by most votes, and %(tally)s was enough for one of them."
    ),
    "saved-up": _(
        "This candidate’s %(voters)s were next in line for a seat, given how many they are and "
        "the winners they already had."
    ),
    "added-most": _(
        "This candidate’s %(votes)s counted for %(behind)s, and nobody still in the running had "
        "more."
    ),
    "in-best-group": _("This candidate is in the group of winners that does best for the voters."),
    "chosen": _("The rule picked this candidate, who got %(tally)s."),
    "too-few-votes": _(
        "The seats went to the candidates with the most votes: this one got %(tally)s, and the "
        "last seat took %(last)s."
    ),
    "too-few-supporters": _("A seat takes %(cost)s votes, and this candidate got only %(votes)s."),
    "money-spent": _(
        "This candidate’s voters had already used their votes to elect others they chose: of "
        "%(votes)s, %(held)s remained, and a seat takes %(cost)s."
    ),
    "saved-too-little": _(
        "Other groups of voters were owed a seat first: this candidate’s %(voters)s came at best "
        "%(nearness)s of the way to one."
    ),
    "outweighed": _(
        "A vote counts for less once it has helped someone win: this candidate’s %(votes)s counted "
        "for %(behind)s in the closest round, and that seat took %(needed)s."
    ),
    "not-chosen": _("This candidate got %(tally)s, and the rule picked others for the seats."),
}

SWAPS = {
    ("pav", False): _(
        "To give this candidate a seat, %(leaving)s would have to go: %(gaining)s would gain a "
        "winner, but %(losing)s would lose one."
    ),
    ("cc", False): _(
        "To give this candidate a seat, %(leaving)s would have to go: %(gaining)s would get their "
        "first winner, but %(losing)s would be left with none."
    ),
    ("pav", True): _(
        "Even with the best replacement, %(joining)s, %(losing)s would lose a winner and "
        "%(gaining)s would gain one."
    ),
    ("cc", True): _(
        "Even with the best replacement, %(joining)s, %(losing)s would be left with no winner and "
        "%(gaining)s would get their first."
    ),
}
# Under PAV more voters may gain than lose, when those who lose have fewer winners to spare.
FAIRER_SWAP = _(
    "To give this candidate a seat, %(leaving)s would have to go: %(gaining)s would gain, but the "
    "%(losing)s who would lose have fewer winners to spare."
)

# A seat that was left over can go to someone short of the full number, so that alone is no reason.
SEATS_LEFT_OVER: dict[Code, str] = {
    "too-few-supporters": _(
        "With %(votes)s this candidate fell short of the %(cost)s that make a seat sure, and "
        "others were nearer when the last seats were filled."
    ),
    "money-spent": _(
        "This candidate’s voters had already helped to elect others: of %(votes)s only %(held)s "
        "were unused, and others were nearer when the last seats were filled."
    ),
}

TIES = {
    "lot": _("This option was exactly level with %(rival)s, and lost when lots were drawn."),
    "votes": _("This option was exactly level with %(rival)s, and a tie goes to more votes."),
    "cheaper": _("It was exactly level with %(rival)s, and a tie goes to the cheaper project."),
    "dearer": _("It was exactly level with %(rival)s, and a tie goes to the dearer project."),
}


def verdict(terms: Terms, reason: Reason) -> str:
    template = _("%(name)s won.") if reason.won else _("%(name)s did not win.")
    return terms.voice.gettext(template) % terms.of(reason)


NOTHING_LEFT = _(
    "Other projects were ahead of it and used up the money: nothing was left when its turn came, "
    "and it costs %(cost)s."
)


def why(terms: Terms, reason: Reason) -> str:
    values = terms.of(reason) | _round_values(terms, reason) | swap_values(terms, reason)
    return terms.voice.gettext(_template(terms, reason)) % values


def _template(terms: Terms, reason: Reason) -> str:
    method, swap = terms.setting.method, reason.swap
    if reason.code == "lost-tie":
        by_cost = "dearer" if method.ties.dearer_first else "cheaper"
        return TIES[by_cost if reason.tie_break == "cost" else str(reason.tie_break)]
    if reason.code == "no-room" and reason.room == 0 and not terms.for_seats:
        return NOTHING_LEFT
    if reason.code == "lower-score" and swap:
        outnumbered = swap.voters_gaining >= swap.voters_losing
        return FAIRER_SWAP if outnumbered else SWAPS[method.rule, False]
    completed = any(step.stage != "shares" for step in terms.setting.count.steps)
    if terms.for_seats and completed and reason.code in SEATS_LEFT_OVER:
        return SEATS_LEFT_OVER[reason.code]
    return (FOR_SEATS if terms.for_seats else FOR_BUDGETS)[reason.code]


def swap_values(terms: Terms, reason: Reason) -> dict[str, str]:
    if not (swap := reason.swap):
        return {}
    return {
        "leaving": terms.names(swap.leaving),
        "joining": terms.names(swap.joining),
        "gaining": terms.voice.voters(swap.voters_gaining),
        "losing": terms.voice.voters(swap.voters_losing),
        "score_lost": terms.voice.number(rounded(swap.score_lost)),
    }


def _round_values(terms: Terms, reason: Reason) -> dict[str, str]:
    voice, steps = terms.voice, terms.setting.count.steps
    values = {"last": terms.tally(int(steps[-1].value or Fraction(0)))} if steps else {}
    if best := reason.rounds[-1] if reason.won and reason.rounds else reason.best_round:
        needed = rounded(best.needed, up=True)
        values |= {
            "nearness": voice.part(min(best.nearness, 0.99)),
            "behind": voice.number(rounded(best.behind, apart_from=None if reason.won else needed)),
            "needed": voice.number(needed),
        }
    return values
