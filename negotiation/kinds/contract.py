"""A deal between two, proposed by the mediator."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from negotiation.actions.mediating import propose
from negotiation.forms.contracts import ContractTerms
from negotiation.kinds.base import Kind
from negotiation.models import Case, Party


class Contract(Kind):
    summary = _("Two people say in private what they want. A mediator suggests a fair deal.")
    terms_form = ContractTerms
    settling_view = "negotiation:contract"
    organiser_template = "negotiation/contract/overview.html"

    def begin(self, case: Case) -> None:
        propose(case)

    def overview(self, case: Case) -> dict[str, Any]:
        mediation = case.mediation
        return {
            "is_working": mediation.is_working and not case.is_over,
            "has_proposal": mediation.proposal is not None,
            "counter_offers": mediation.suggestions.exclude(by=None).count(),
        }

    def deal(self, case: Case) -> list[tuple[str, str]]:
        agreed = case.mediation.suggestions.latest("number")
        return list(case.shown_domain.named(tuple(agreed.outcome)).items())

    def export(self, case: Case) -> dict[str, Any]:
        return self.overview(case)

    def erase(self, party: Party) -> None:
        party.contract_queries.all().delete()
