from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from elections.actions.importing import recount_upload, start_upload
from elections.forms.importing import RecountForm, UploadForm
from elections.models import Contest, Upload
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted


@requires(Permission.MANAGE_VOTES)
def upload(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return page(request, "manage/upload", form=form)
    key, file, title = (form.cleaned_data[name] for name in ("key", "file", "title"))
    started = start_upload(organisation, request.user, key, file.name, file.read(), title)
    return redirect("elections:reading", organisation.slug, started.key)


@requires(Permission.MANAGE_VOTES)
def reading(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    found = get_object_or_404(Upload.objects.defer("data"), organisation=organisation, key=key)
    if found.election:
        return to_checklist(found.election)
    form = UploadForm(initial={"title": found.title})
    return page(request, "manage/upload", upload=found, form=form)


@organiser_view()
def recount(request: StaffRequest, contest: Contest) -> HttpResponse:
    if not contest.election.is_recountable:
        return to_checklist(contest.election)
    form = RecountForm(contest, posted(request))
    if not form.is_valid():
        return page(request, "manage/recount", contest.election, contest=contest, form=form)
    recount_upload(contest, request.user, **form.cleaned_data)
    return to_checklist(contest.election)
