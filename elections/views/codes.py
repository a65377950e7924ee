import csv

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from elections.actions.codes import make_codes
from elections.forms.codes import MakeCodesForm
from elections.models import Act, Election
from elections.turnout import turnout_of
from elections.views.guards import organiser_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted


@organiser_view(Act.MAKE_CODES)
def codes(request: StaffRequest, election: Election) -> HttpResponse:
    form = MakeCodesForm(posted(request))
    if not form.is_valid():
        turnout = turnout_of(election)
        return page(request, "manage/make_codes", election, form=form, turnout=turnout)
    made = make_codes(election, request.user, **form.cleaned_data)
    if "download" in request.POST:
        return _as_csv(election, made)
    return page(request, "manage/codes", election, form=form, codes=made)


def _as_csv(election: Election, codes: list[str]) -> HttpResponse:
    disposition = content_disposition_header(True, f"codes-{election.key}.csv")
    response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": disposition})
    csv.writer(response).writerows([code] for code in ["code", *codes])
    return response
