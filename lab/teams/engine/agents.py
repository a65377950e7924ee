"""The agents of the abstract model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Agent:
    name: str
    accuracy: float
    """The chance that one answer is the best action. Mistakes are spread over all others."""
    habit: float
    """The chance that an answer is its favourite for this decision, which its copies share,
    and not a fresh draw."""
