"""A vote's files: for staff from the count on, and for everyone once it is published."""

from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from elections import downloads
from elections.actions.record import ask_for_files, set_place
from elections.engine.exports import NAMES, PABULIB
from elections.forms.place import PlaceForm
from elections.models import Act, Contest, Election, Publication
from elections.place import place_of
from elections.queries import is_counted
from elections.views.guards import organiser_view, public_election
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted
from foundation.files import actions as files

KINDS = {"csv": "CSV", "xlsx": "Excel", "json": "JSON", "pb": "Pabulib"}
TITLES = {
    "results": gettext_lazy("The result"),
    "options": gettext_lazy("The options"),
    "ballots": gettext_lazy("The ballots, with no names"),
    PABULIB.partition(".")[0]: gettext_lazy("All three in one file, for researchers"),
}


@require_safe
@never_cache
def public_files(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    if not election.has_public_totals:
        return redirect(election)
    listing = _listing(election, "elections:file", key)
    return page(request, "record/files", election, **listing)


@require_safe
@never_cache
def public_file(request: HttpRequest, key: str, contest: int, name: str) -> FileResponse:
    election = public_election(key)
    if not election.has_public_totals:
        raise Http404
    return _send(get_object_or_404(election.contests, pk=contest), name)


@organiser_view(Act.SEE_TOTALS, Permission.VIEW_RESULTS)
def private_files(request: StaffRequest, election: Election) -> HttpResponse:
    if request.method == "POST":
        ask_for_files(election, request.user)
        return redirect(request.path)
    # Read before the files: a job that ends in between must still show as running.
    made = Publication.objects.filter(election=election).first() or Publication()
    jobs = [job for job in (made.record_job, made.export_job) if job]
    listing = _listing(election, "elections:private_file", election.organisation.slug, election.key)
    return page(
        request,
        "record/files",
        election,
        is_private=True,
        is_counted=is_counted(election),
        job=next((job for job in jobs if not job.finished), None),
        failures=[job for job in jobs if job.failed],
        place=place_of(election),
        **listing,
    )


@organiser_view(Act.SEE_TOTALS, Permission.VIEW_RESULTS)
@require_safe
def private_file(request: StaffRequest, contest: Contest, name: str) -> FileResponse:
    return _send(contest, name)


@organiser_view()
def place(request: StaffRequest, election: Election) -> HttpResponse:
    form = PlaceForm(posted(request), initial=place_of(election))
    if not form.is_valid():
        return page(request, "record/place", election, form=form)
    set_place(election, request.user, **form.cleaned_data)
    messages.success(request, gettext("The place is saved."))
    after = "elections:private_files" if election.has_totals else "elections:checklist"
    return redirect(after, election.organisation.slug, election.key)


def _send(contest: Contest, name: str) -> FileResponse:
    file = downloads.find(contest, name)
    if file is None:
        raise Http404
    return files.download(file)


def _listing(election: Election, route: str, *args: str) -> dict[str, Any]:
    stored, contests = downloads.by_contest(election), []
    wanted = {*NAMES, *[downloads.RECORD] * election.has_public_totals}
    is_whole = True
    for contest in election.contests.all():
        found = stored.get(contest.pk, {})
        is_whole &= wanted <= found.keys()
        tables: dict[str, dict[str, Any]] = {}
        for name in filter(found.__contains__, NAMES):
            table, kind = name.split(".")
            entry = {"title": TITLES[table], "rows": found[name].details["rows"], "links": []}
            link = (KINDS[kind], reverse(route, args=[*args, contest.pk, name]), found[name].size)
            tables.setdefault(table, entry)["links"].append(link)
        contests.append((contest, found.get(downloads.RECORD), list(tables.values())))
    return {"contests": contests, "is_whole": is_whole}
