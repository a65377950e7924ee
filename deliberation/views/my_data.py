"""A participant's own copy of their data, and their way to delete it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from deliberation import passes
from deliberation.actions.erasing import erase_participant
from deliberation.personal_data import record_of
from deliberation.views.guards import public_deliberation
from foundation.personal_data.views import as_file


@never_cache
def my_data(request: HttpRequest, key: str) -> HttpResponse:
    deliberation = public_deliberation(key)
    election = deliberation.election
    if election.host_address:  # Withdrawing is done there.
        return redirect(election.host_address)
    person = passes.holder(deliberation, request.COOKIES, even_if_removed=True)
    if person and "download" in request.POST:
        return as_file({gettext("Vote"): election.title, **record_of(person, is_for_them=True)})
    if person and "erase" in request.POST:
        erase_participant(person)
        response = redirect(f"{request.path}?deleted")
        response.delete_cookie(passes.COOKIE, path=deliberation.get_absolute_url())
        return response
    context = {
        "deliberation": deliberation,
        "organisation": election.organisation,
        "person": person,
    }
    return render(request, "deliberation/report/my_data.html", context)
