from django.http import HttpResponse

from elections.actions.locking import lock
from elections.models import Act, Election
from elections.views.guards import organiser_view, to_checklist
from foundation.access.guards import StaffRequest
from foundation.languages.models import Translatable
from foundation.languages.views import translating


@organiser_view(Act.EDIT)
def languages(request: StaffRequest, election: Election) -> HttpResponse:
    """Only a draft: the opening fixes translations with the rest of the ballot."""

    def rows() -> list[Translatable]:
        draft = lock(election, Act.EDIT) if request.method == "POST" else election
        found: list[Translatable] = [draft]
        for contest in draft.contests.prefetch_related("options"):
            # A motion's answers are the site's own words.
            found += [contest, *([] if contest.is_motion else contest.options.all())]
        return found

    around = {"back_url": to_checklist(election)["Location"]}
    return translating(request, election, rows, around)
