from collections.abc import Sequence
from typing import Self

from django.http import HttpResponse

from foundation.access.guards import StaffRequest
from foundation.languages.models import NAMES
from foundation.languages.views import translating
from studies.actions import drafting
from studies.actions.designing import draft_of, locked
from studies.definition.words import Words
from studies.models import Study
from studies.views.guards import team_view


class DraftWords(Words):
    def __init__(self, study: Study) -> None:
        super().__init__(draft_of(study))
        self.study = study

    @classmethod
    def store_translations(cls, rows: Sequence[Self]) -> None:
        for row in rows:
            language, glossaries = row.translations["from"], row.translations.get(NAMES, {})
            drafting.translate(row.study, language, glossaries)


@team_view
def languages(request: StaffRequest, study: Study) -> HttpResponse:
    """Of the draft. Launching freezes them with the rest of it."""

    def rows() -> list[Words]:
        return [DraftWords(locked(study) if request.method == "POST" else study)]

    around = {"frame": "studies/staff_base.html", "study": study}
    return translating(request, study, rows, around)
