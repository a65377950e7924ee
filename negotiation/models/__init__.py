from negotiation.models.cases import Case, Party
from negotiation.models.plans import Doubt, Plan, Stance

__all__ = [
    "Case",
    "Doubt",
    "Party",
    "Plan",
    "Stance",
]
