"""What one ballot did. This follows from the count's steps alone, so it needs no other ballot."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from explanations.engine.votes.facts import Setting


@dataclass(frozen=True)
class Contribution:
    option: str
    kind: Literal["paid", "leftover", "weight", "vote"]
    """paid: from the voter's share or savings. leftover: funded from what was left at the end.
    weight: counted for `amount` of a vote. vote: simply counted."""
    amount: Fraction | None = None


@dataclass(frozen=True)
class BallotStory:
    share: Fraction | None
    """What the voter had to spend, under Equal Shares."""
    unspent: Fraction | None
    """What was left of it after the last round of Equal Shares."""
    winners: tuple[Contribution, ...]
    """In the order in which they won."""
    losers: tuple[str, ...]


def follow_ballot(setting: Setting, marks: Mapping[str, int]) -> BallotStory:
    """`marks` gives points by id: one for an approval. The count is not changed by it."""
    count, won = setting.count, []
    money = unspent = count.share or Fraction(0)
    for step in count.steps:
        if step.outcome != "won" or not marks.get(step.option):
            continue
        if step.stage == "shares" and step.value is not None:
            paid = min(money, step.value * marks[step.option])
            money = unspent = money - paid
            won.append(Contribution(step.option, "paid", paid))
        elif step.stage == "phragmen" and step.value is not None:
            # Saving starts from what the voter holds, and each purchase takes all of it.
            won.append(Contribution(step.option, "paid", step.value + money))
            money = -step.value
        elif step.stage == "seq-pav":
            won.append(Contribution(step.option, "weight", Fraction(1, len(won) + 1)))
        else:
            won.append(
                Contribution(step.option, "leftover" if step.stage == "leftover" else "vote")
            )
    winners = set(count.winners)
    losers = tuple(option for option, points in marks.items() if points and option not in winners)
    return BallotStory(count.share, None if count.share is None else unspent, tuple(won), losers)
