"""Each person's taste in temperature, learned from their votes and from everybody else's."""

from comfort.engine.learning.model import Model, Settings, fit
from comfort.engine.learning.votes import COOLER, NO_CHANGE, WARMER, Votes

__all__ = ["COOLER", "NO_CHANGE", "WARMER", "Model", "Settings", "Votes", "fit"]
