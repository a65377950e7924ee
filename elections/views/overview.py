"""The organiser's list of votes, and each vote's checklist."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from elections import queries
from elections.dashboard import votes_of
from elections.models import Election
from elections.paper import awaits_paper
from elections.readiness import obstacles
from elections.turnout import turnout_of
from elections.views.guards import organiser_view
from elections.views.pages import page, paginate
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission


@requires(Permission.VIEW_VOTES)
def dashboard(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    elections = paginate(request, votes_of(organisation))
    return page(request, "manage/dashboard", elections=elections)


@organiser_view(permission=Permission.VIEW_VOTES)
def checklist(request: StaffRequest, election: Election) -> HttpResponse:
    if election.uploaded and Permission.VIEW_RESULTS in request.membership.permissions:
        return redirect("elections:private_results", election.organisation.slug, election.key)
    contests = election.contests.prefetch_related("options")
    return page(
        request,
        "manage/checklist",
        election,
        job=election.count_job,
        contests=contests,
        has_options=all(len(contest.options.all()) > 1 for contest in contests),
        turnout=turnout_of(election),
        obstacles=[o.render(_) for o in obstacles(election)] if election.is_editable else [],
        awaits_paper=awaits_paper(election),
        copy=Election.objects.filter(rehearsal_of=election).first(),
        shows_test_codes=election.is_rehearsal and election.takes_new_codes,
        is_counted=queries.is_counted(election),
    )
