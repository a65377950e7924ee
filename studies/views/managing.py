"""The list of studies, and one study's overview, versions and team."""

import json

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation, User
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.languages import OFFERED
from foundation.links import absolute
from foundation.messages import InputError
from studies.actions import designing
from studies.builder.merging import changes
from studies.builder.starting import FileForm, StartForm
from studies.models import Mode, Participant, Study
from studies.views.guards import team_view

_COMPLETED = Count(
    "participants",
    filter=Q(participants__mode=Mode.REAL, participants__status=Participant.Status.COMPLETED),
)


@requires(Permission.RUN_STUDIES)
def studies(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    own = organisation.studies.filter(team=request.user).defer("draft")
    context: dict[str, object] = {"studies": own.annotate(completed=_COMPLETED).order_by("-pk")}
    if Permission.MANAGE_ORGANISATION in request.membership.permissions:
        able = designing.researchers(organisation)
        context["abandoned"] = organisation.studies.exclude(team__in=able).defer("draft")
    return render(request, "studies/designer/list.html", context)


@requires(Permission.RUN_STUDIES)
def new(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = StartForm(posted(request))
    if form.is_valid():
        study = designing.create_study(organisation, request.user, form.design())
        return redirect("studies:design", organisation.slug, study.key)
    return render(request, "studies/designer/new.html", {"form": form}, status=status_of(form))


@requires(Permission.RUN_STUDIES)
def load(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.loaded
        with refusal_in(form, "file"):
            study = designing.create_study(organisation, request.user, file.design, file.media)
            return redirect("studies:design", organisation.slug, study.key)
    return render(request, "studies/designer/load.html", {"form": form}, status=status_of(form))


@requires(Permission.MANAGE_ORGANISATION)
@require_POST
def rescue(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    study = get_object_or_404(organisation.studies, key=key)
    try:
        designing.rescue(study, request.user)
    except InputError as refusal:
        messages.error(request, refusal.render(gettext))
        return redirect("studies:list", organisation.slug)
    return redirect(study)


@team_view
def overview(request: StaffRequest, study: Study) -> HttpResponse:
    design, live = designing.draft_of(study), study.live_version()
    team = designing.working_team(study)
    versions = study.versions.filter(number__isnull=False).defer("definition")
    context = {
        "study": study,
        "live": live,
        "has_changes": not designing.is_same(live, design),
        "link": absolute(study.start_url()),
        "versions": versions.annotate(completed=_COMPLETED).order_by("-number"),
        "team": team,
        "colleagues": [u for u in designing.researchers(study.organisation) if u not in team],
    }
    return render(request, "studies/designer/overview.html", context)


@team_view
def launch(request: StaffRequest, study: Study) -> HttpResponse:
    design, live = designing.draft_of(study), study.live_version()
    if request.method == "POST":
        version = designing.launch(study, request.user, request.POST.get("seen", ""))
        done = gettext("Version %(number)s is launched.") % {"number": version.number}
        messages.success(request, done)
        return redirect(study)
    before = json.loads(live.definition) if live else None
    context = {
        "study": study,
        "live": live,
        "seen": designing.fingerprint(design),
        "untranslated": [
            (OFFERED[language].name, missing)
            for language, known in design.words.in_use().items()
            if (missing := len(design.words.names()) - len(known))
        ],
        "problems": [problem.render(gettext) for problem in designing.problems_of(study, design)],
        "changes": list(changes(before, design.model_dump(mode="json"))) if live else [],
    }
    return render(request, "studies/designer/launch.html", context)


@team_view
def version(request: StaffRequest, study: Study, number: int) -> HttpResponse:
    this = get_object_or_404(study.versions, number=number)
    before = study.versions.filter(number=number - 1).first()
    found = changes(json.loads(before.definition), json.loads(this.definition)) if before else ()
    context = {"study": study, "version": this, "changes": list(found)}
    return render(request, "studies/designer/version.html", context)


@team_view
@require_POST
def state(request: StaffRequest, study: Study) -> HttpResponse:
    moves = {"pause": designing.pause, "reopen": designing.reopen, "close": designing.close}
    if move := moves.get(request.POST.get("do", "")):
        move(study, request.user)
    return redirect(study)


@team_view
def delete(request: StaffRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        designing.delete(study, request.user)
        messages.success(request, gettext("The study and its data are deleted."))
        return redirect("studies:list", study.organisation.slug)
    people = study.participants.filter(mode=Mode.REAL).count()
    lead = ngettext(
        "Its design, its payment list and the answers of %(number)d person go for good.",
        "Its design, its payment list and the answers of %(number)d people go for good.",
        people,
    ) % {"number": people}
    title = gettext("Delete this study?")
    return confirmation(request, title, lead, about=study.title, back_url=study.get_absolute_url())


@team_view
@require_POST
def team(request: StaffRequest, study: Study) -> HttpResponse:
    number = request.POST.get("add") or request.POST.get("remove", "")
    if not number.isdecimal() or len(number) > 15:
        raise Http404
    person = get_object_or_404(User, pk=number, memberships__organisation=study.organisation)
    if "add" in request.POST:
        designing.add_to_team(study, request.user, person)
        return redirect(study)
    designing.remove_from_team(study, request.user, person)
    if person == request.user:
        return redirect("studies:list", study.organisation.slug)
    return redirect(study)
