"""Negotiating agents. Each says only how far it gives way; `bargaining` turns that into offers."""

from foundation.messages import InputError, _
from negotiation.engine.agents import boulware, conceder, linear, tit_for_tat
from negotiation.engine.agents.agent import Agent

AGENTS: dict[str, Agent] = {
    "boulware": boulware.AGENT,
    "linear": linear.AGENT,
    "conceder": conceder.AGENT,
    "tit_for_tat": tit_for_tat.AGENT,
}


def agent_named(name: str) -> Agent:
    if name not in AGENTS:
        raise InputError(
            _("There is no agent called “%(name)s”. Choose from: %(names)s."),
            name=name,
            names=", ".join(AGENTS),
        )
    return AGENTS[name]
