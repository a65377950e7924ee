"""What a kind of case tells the pages that all kinds share."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise

from negotiation.models import Case, Party


class Kind:
    summary: StrOrPromise
    """One sentence that helps an organiser to choose this kind."""
    terms_form: type[forms.Form] = forms.Form
    """Made with `initial=case.terms`. Its `cleaned_data` becomes `case.terms`, so must be JSON."""
    list_label: StrOrPromise = ""
    """Set where the case is about one list, such as places or goods, and not several issues."""
    list_help: StrOrPromise = ""
    list_length = range(2, 101)
    needs_everybody = False
    """Somebody who was left out would lose their share, so it cannot go on without them."""
    stating_view = "negotiation:state"
    settling_view: str
    """URL names that take the case's key. The second also serves once the case is over."""
    organiser_template = ""
    """Shown on the organiser's overview once settling has begun, with `overview(case)`."""

    def people(self, terms: Mapping[str, Any]) -> range:
        """How many people may be invited. With fewer than the least, the case cannot go on."""
        return range(2, 3)

    def prepare(self, case: Case) -> None:
        """Runs as the draft ends. It may add a simulated party, or refuse with InputError."""

    def begin(self, case: Case) -> None:
        """Runs in the transaction that has frozen the preferences of `case.taking_part`."""

    def overview(self, case: Case) -> dict[str, Any]:
        """The organiser may be a party, so this holds nobody's numbers."""
        return {}

    def deal(self, case: Case) -> list[tuple[str, str]]:
        """What was agreed, as (heading, text) rows that every party and the organiser may see."""
        raise NotImplementedError

    def export(self, case: Case) -> dict[str, Any]:
        """More for the organiser's JSON download. Nobody's numbers here either."""
        return {}

    def erase(self, party: Party) -> None:
        """Remove whatever was worked out from this party's numbers, but keep the deal."""
