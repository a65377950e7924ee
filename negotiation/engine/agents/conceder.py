"""Time-based, with the concession rate e = 2 in time^(1/e)."""

import math

from foundation.messages import _
from negotiation.engine.agents.agent import Agent, Floats


def concession(time: float, gained: Floats) -> float:
    return math.sqrt(time)


AGENT = Agent(_("Easy-going"), _("Gives way a lot at the start, then slows down."), concession)
