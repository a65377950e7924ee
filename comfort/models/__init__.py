from comfort.models.buildings import Building, Reading, Zone
from comfort.models.occupants import Ask, Occupant, Vote
from comfort.models.plans import Plan, Policy
from comfort.models.simulations import Simulation
from comfort.models.sources import Token, Upload

__all__ = [
    "Ask",
    "Building",
    "Occupant",
    "Plan",
    "Policy",
    "Reading",
    "Simulation",
    "Token",
    "Upload",
    "Vote",
    "Zone",
]
