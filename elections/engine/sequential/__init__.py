"""Recurring decisions: one alternative is chosen in each of many rounds."""

from elections.engine.sequential.deciding import RULES, decide
from elections.engine.sequential.rounds import Round
from elections.engine.sequential.steps import Decisions, Standing, Step
from elections.engine.sequential.wording import explain, why_not

__all__ = ["RULES", "Decisions", "Round", "Standing", "Step", "decide", "explain", "why_not"]
