from comfort.models.buildings import Building, Reading, Zone
from comfort.models.occupants import Occupant, Vote

__all__ = [
    "Building",
    "Occupant",
    "Reading",
    "Vote",
    "Zone",
]
