from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from negotiation.actions.planning import propose_choice
from negotiation.forms.many import ChoiceTerms
from negotiation.kinds.listed import Listed
from negotiation.models import Case


class Choice(Listed):
    summary = _("A group picks one option, such as where a bus stop goes, by scoring in private.")
    terms_form = ChoiceTerms
    list_label = _("The options")
    list_help = _("One on each line, such as the places where the bus stop could go.")

    def people(self, terms: Mapping[str, Any]) -> range:
        return range(2, 501)

    def begin(self, case: Case) -> None:
        propose_choice(case)
