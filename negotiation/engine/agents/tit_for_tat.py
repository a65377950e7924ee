"""Returns the other side's concessions, measured in its own utility."""

from foundation.messages import _
from negotiation.engine.agents.agent import Agent, Floats

# Without it, two of these would wait for each other until the deadline.
GOODWILL = 0.1


def concession(time: float, gained: Floats) -> Floats:
    return gained + GOODWILL * time


AGENT = Agent(_("Tit for tat"), _("Gives way about as much as the other side does."), concession)
