"""From a bot's tendency to a place on a question's range."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from studies.bots.bot import Bot

_DEVIATIONS_IN_RANGE = 5


def share(bot: "Bot", variable: str) -> float:
    """From 0 to 1, in step with the tendency, so that a planted shift keeps about its size."""
    if bot.is_careless:
        return bot.random.random()
    return min(1.0, max(0.0, 0.5 + bot.tendency(variable) / _DEVIATIONS_IN_RANGE))


def place(bot: "Bot", variable: str, places: int) -> int:
    return min(places - 1, int(share(bot, variable) * places))
