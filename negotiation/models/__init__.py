from negotiation.models.bargains import Bargain, Tournament
from negotiation.models.cases import Case, Party
from negotiation.models.plans import Doubt, Plan, Stance

__all__ = [
    "Bargain",
    "Case",
    "Doubt",
    "Party",
    "Plan",
    "Stance",
    "Tournament",
]
