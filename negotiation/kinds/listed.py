"""What the two kinds that are about one list have in common."""

from typing import Any

from negotiation.kinds.base import Kind
from negotiation.many import reasons, table
from negotiation.models import Case, Party


class Listed(Kind):
    stating_view = "negotiation:score"
    settling_view = "negotiation:plans"
    organiser_template = "negotiation/many/overview.html"

    def overview(self, case: Case) -> dict[str, Any]:
        proposal = case.plans.filter(number=0).first()
        checked = reasons.guarantees(proposal) if proposal and proposal.picks else []
        return table.board(case) | {"guarantees": checked, "mediators_plan": proposal}

    def deal(self, case: Case) -> list[tuple[str, str]]:
        return table.rows(case, case.plans.get(is_agreed=True), list(case.parties.all()))

    def export(self, case: Case) -> dict[str, Any]:
        return {
            "proposals": [
                {
                    "number": card["plan"].number,
                    "plan": card["rows"],
                    "agreed": card["plan"].is_agreed,
                    "checks": card["plan"].checks,
                }
                for card in table.board(case)["cards"]
            ]
        }

    def erase(self, party: Party) -> None:
        party.doubts.all().delete()
