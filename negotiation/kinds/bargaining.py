from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from negotiation.actions import bargaining
from negotiation.bargain_review import integrativeness_of
from negotiation.forms.bargaining import TermsForm
from negotiation.kinds.base import Kind
from negotiation.models import Bargain, Case, Party


class Bargaining(Kind):
    summary = _("Two sides take turns to make offers. One of them can be the computer.")
    terms_form = TermsForm
    settling_view = "negotiation:bargain"
    organiser_template = "negotiation/bargaining/overview.html"

    def people(self, terms: Mapping[str, Any]) -> range:
        return range(1, 2) if terms.get("agent") else range(2, 3)

    def begin(self, case: Case) -> None:
        bargaining.begin(case, gettext("The computer"))

    def overview(self, case: Case) -> dict[str, Any]:
        return {"bargaining": self.export(case)}

    def deal(self, case: Case) -> list[tuple[str, str]]:
        return list(
            case.shown_domain.named(tuple(Bargain.objects.get(case=case).deal or ())).items()
        )

    def export(self, case: Case) -> dict[str, Any]:
        if (bargain := Bargain.objects.filter(case=case).first()) is None:
            return {}
        found: dict[str, Any] = {"offers_made": bargain.offers_made}
        if bargain.is_shared:
            turns = bargain.opener, bargain.other_than(bargain.opener)
            found["integrativeness"] = integrativeness_of(bargain)
            found["offers"] = [
                {"by": turns[place % 2].name, "outcome": case.shown_domain.named(outcome)}
                for place, outcome in enumerate(bargain.outcomes)
            ]
        return found

    def erase(self, party: Party) -> None:
        bargaining.erase(party.case)
