"""Preferences that nobody stated: a bot's, and a simulated party's."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from negotiation.engine.scenario import Preferences
from studies.questions import leaning

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.steps.preferences import StatePreferences

POINTS = 100


def curve(levels: int, power: float) -> tuple[Fraction, ...]:
    """From 0 to 100. A power below 1 bends it soft, and one above 1 tough."""
    return tuple(Fraction(round(100 * (at / (levels - 1)) ** power)) for at in range(levels))


def points(shares: Sequence[float]) -> tuple[Fraction, ...]:
    """Whole numbers in these proportions that add up to 100."""
    marks = [round(POINTS * sum(shares[:at]) / sum(shares)) for at in range(len(shares) + 1)]
    return tuple(Fraction(high - low) for low, high in pairwise(marks))


def of_bot(bot: "Bot", step: "StatePreferences") -> Preferences:
    """Each weight and each curve's bend follows the bot's tendency on that variable."""
    shares, curves = [], []
    for issue in step.asked:
        shares.append(0.1 + leaning.share(bot, step.variable_of(issue, "weight")))
        if issue.ordered and not bot.is_careless:
            bend = leaning.share(bot, step.variable_of(issue, "toughness"))
            curves.append(curve(len(issue.levels), 4 ** (2 * bend - 1)))
        else:
            heights = (leaning.share(bot, name) for name in step.curve_variables(issue))
            curves.append(tuple(Fraction(1 + round(99 * height)) for height in heights))
    return Preferences(points(shares), tuple(curves))
