from negotiation.models.bargains import Bargain, Tournament
from negotiation.models.cases import Case, Party
from negotiation.models.contracts import Mediation, Query, Suggestion
from negotiation.models.plans import Doubt, Plan, Stance

__all__ = [
    "Bargain",
    "Case",
    "Doubt",
    "Mediation",
    "Party",
    "Plan",
    "Query",
    "Stance",
    "Suggestion",
    "Tournament",
]
