from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from negotiation.actions.planning import start_division
from negotiation.engine.dividing.shares import MOST_GOODS, MOST_HEIRS
from negotiation.kinds.listed import Listed
from negotiation.models import Case


class Division(Listed):
    summary = _("People share out things that cannot be cut up, such as an inheritance.")
    list_label = _("The things to share out")
    list_help = _("One on each line. List money as several parts, such as “Savings, part 1”.")
    list_length = range(2, MOST_GOODS + 1)
    needs_everybody = True

    def people(self, terms: Mapping[str, Any]) -> range:
        return range(2, MOST_HEIRS + 1)

    def begin(self, case: Case) -> None:
        start_division(case)
