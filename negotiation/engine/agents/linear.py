"""Time-based, with the concession rate e = 1 in time^(1/e)."""

from foundation.messages import _
from negotiation.engine.agents.agent import Agent, Floats


def concession(time: float, gained: Floats) -> float:
    return time


AGENT = Agent(_("Steady"), _("Gives way by the same amount each turn."), concession)
