"""Why this option and not that one."""

from collections.abc import Iterator

from explanations.engine.votes.facts import Code, Reason
from explanations.engine.votes.wording.sentences import verdict, why
from explanations.engine.votes.wording.terms import Terms
from foundation.messages import _

ALREADY_SERVED = _(
    "%(loser)s got more votes than %(winner)s, but %(served)s of those %(voters)s also chose "
    "someone who won, and this rule gives other voters their turn."
)

# For a loser that got more votes than the winner, by the loser's reason.
DESPITE_MORE_VOTES: dict[Code, str] = {
    "too-few-supporters": _(
        "%(loser)s got more votes than %(winner)s, but too few for its price: it costs "
        "%(loser_each)s for each of its voters, against %(winner_each)s."
    ),
    "money-spent": _(
        "%(loser)s got more votes than %(winner)s, but %(served)s of its %(voters)s also chose "
        "projects that won, and too little of their shares was left for it."
    ),
    "no-room": _(
        "%(loser)s got more votes than %(winner)s, but it costs %(cost)s and only %(room)s was "
        "left when its turn came. At %(winner_cost)s, %(winner)s still fitted."
    ),
}


def between(terms: Terms, one: Reason, other: Reason) -> Iterator[str]:
    voice = terms.voice
    first, second = sorted((one, other), key=lambda reason: (not reason.won, -reason.score))
    values = terms.of(second) | {
        "winner": terms.name(first.id),
        "loser": terms.name(second.id),
        "winner_tally": terms.tally(first.score),
        "winner_cost": terms.cost(first.id),
        "winner_each": terms.amount(terms.setting.cost(first.id) / max(first.votes, 1)),
        "loser_each": terms.amount(terms.setting.cost(second.id) / max(second.votes, 1), up=True),
        "both": voice.voters(first.overlap.get(second.id, 0)),
    }
    if answer := _answer(terms, first, second):
        yield voice.gettext(answer) % values
    else:
        yield f"{verdict(terms, second)} {why(terms, second)}"
    yield (voice.gettext("%(winner)s got %(winner_tally)s and %(loser)s got %(tally)s.") % values)
    yield voice.gettext("%(both)s chose both.") % values


def _answer(terms: Terms, first: Reason, second: Reason) -> str | None:
    """None where the loser's own reason says it all."""
    if first.won == second.won:
        return (
            _("%(winner)s and %(loser)s both won.")
            if first.won
            else _("Neither %(winner)s nor %(loser)s won.")
        )
    if second.score <= first.score or terms.setting.has_points:
        return None
    if terms.for_seats:
        crowded_out = second.code in (
            "money-spent",
            "saved-too-little",
            "outweighed",
            "lower-score",
        )
        return ALREADY_SERVED if crowded_out and second.served else None
    cost = terms.setting.cost
    dearer_each = cost(second.id) * first.votes > cost(first.id) * second.votes
    if second.code == "too-few-supporters" and not dearer_each:
        return None
    return DESPITE_MORE_VOTES.get(second.code)
