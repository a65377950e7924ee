"""Pictures that show a reason. Which ones an option gets depends on how it won or lost."""

from collections.abc import Callable, Iterator

from explanations.engine.votes.facts import Code, Reason
from explanations.pictures import limits, queue, rounds, shares, votes
from explanations.pictures.drawing import Picture
from explanations.pictures.facts import Facts

# Where the code says it all, whatever the rule.
BY_CODE: dict[Code, Callable[[Facts, Reason], Picture]] = {
    "withdrawn": votes.among_the_winners,
    "no-votes": votes.among_the_winners,
    "costs-nothing": votes.among_the_winners,
    "chosen": votes.among_the_winners,
    "below-threshold": limits.threshold,
    "over-budget": limits.whole_budget,
    "category-limit": limits.category,
    "excluded": limits.only_one,
}


def pictures_of(facts: Facts, reason: Reason) -> list[Picture]:
    """The one that shows the reason comes first."""
    if reason.code in BY_CODE:
        return [BY_CODE[reason.code](facts, reason)]
    tie = [limits.tie(facts, reason)] if reason.code == "lost-tie" else []
    return [*tie, *_by_rule(facts, reason)] or [votes.among_the_winners(facts, reason)]


def _by_rule(facts: Facts, reason: Reason) -> Iterator[Picture]:
    stages = {turn.stage for turn in reason.rounds}
    own = next((step for step in facts.setting.count.steps if step.option == reason.id), None)
    at_the_end = own and not facts.for_seats and own.stage == "leftover"
    if own and not facts.for_seats and (reason.code in ("no-room", "paid-from-leftover")):
        yield limits.room(facts, reason, own)
    if "shares" in stages and reason.code == "saved-up":
        yield rounds.savings(facts, reason)
    if "shares" in stages:
        yield shares.where_it_went(facts, reason)
    if own and at_the_end and own.outcome == "no-room":
        yield limits.room(facts, reason, own)
    if "phragmen" in stages and not ("shares" in stages and reason.won):
        yield rounds.savings(facts, reason)
    if "seq-pav" in stages:
        yield rounds.weights(facts, reason)
    if reason.swap:
        yield votes.swap(facts, reason, reason.swap)
    if any(step.stage == "votes" for step in facts.setting.count.steps):
        yield (votes.last_seat if facts.for_seats else queue.for_the_budget)(facts, reason)
