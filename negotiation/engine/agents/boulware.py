"""Time-based, with the concession rate e = 0.2 in time^(1/e)."""

from foundation.messages import _
from negotiation.engine.agents.agent import Agent, Floats


def concession(time: float, gained: Floats) -> float:
    return time**5


AGENT = Agent(_("Tough"), _("Holds out until time is nearly up."), concession)
