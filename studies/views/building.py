"""The builder: a study's outline, and the form for each of its parts."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in
from foundation.downloads import saved_as
from foundation.messages import InputError
from foundation.slugs import plain_slug
from studies import media
from studies.actions import designing, drafting
from studies.builder import outline, typed
from studies.builder.editor import Editor
from studies.builder.sections import Section, handle_of, sections
from studies.builder.starting import FileForm
from studies.describing import kind_title
from studies.files import write_design
from studies.models import Study
from studies.views.guards import team_view


def _section(name: str) -> Section:
    if name not in sections():
        raise Http404
    return sections()[name]


def _to_outline(study: Study, anchor: str = "") -> HttpResponse:
    address = reverse("studies:design", args=[study.organisation.slug, study.key])
    return redirect(f"{address}#{anchor}" if anchor else address)


@team_view
def design(request: StaffRequest, study: Study) -> HttpResponse:
    draft, live = designing.draft_of(study), study.live_version()
    problems = designing.problems_of(study, draft)
    context = {
        "study": study,
        "design": draft,
        "live": live,
        "has_changes": not designing.is_same(live, draft),
        "problems": [(p.render(gettext), outline.address_of(study, draft, p)) for p in problems],
        "sections": outline.of(study, draft, problems),
    }
    return render(request, "studies/designer/design.html", context)


@team_view
def edit(request: StaffRequest, study: Study, section: str, handle: str = "") -> HttpResponse:
    where = _section(section)
    if request.method == "POST":
        editor = Editor.from_post(study, where, request.POST)
        if "do" in request.POST:
            editor.rearrange(request.POST)
        elif editor.save():
            return _to_outline(study, section if section != "about" else "")
    elif where.shape.kinds and not handle and "kind" not in request.GET:
        kinds = sorted(
            (spec.is_task, kind_title(spec), kind, gettext(spec.kind_description))
            for kind, spec in where.shape.kinds.by_name.items()
        )
        context = {"study": study, "section": where, "kinds": kinds}
        return render(request, "studies/designer/kinds.html", context)
    elif where.is_list and not handle:
        editor = Editor(study, where, typed.blank(where.shape, request.GET.get("kind", "")), None)
    elif (base := _saved(study, where, handle)) is not None:
        editor = Editor(study, where, base, base)
    else:
        messages.error(request, gettext("That part has been renamed or removed."))
        return _to_outline(study)
    status = 422 if editor.faults or editor.clashes else 200
    return render(request, "studies/designer/edit.html", editor.context(), status=status)


def _saved(study: Study, section: Section, handle: str) -> Any:
    draft = designing.draft_of(study)
    if not section.is_list:
        return section.value_in(draft.model_dump(mode="json"))
    parts = (part for part in getattr(draft, section.name) if handle_of(part) == handle)
    return next((part.model_dump(mode="json") for part in parts), None)


@team_view
@require_POST
def arrange(request: StaffRequest, study: Study, section: str, handle: str) -> HttpResponse:
    where = _section(section)
    verb, _space, seen = request.POST.get("do", "").partition(" ")
    if where.is_list and verb in ("up", "down", "copy", "remove") and seen[:4].isdecimal():
        try:
            drafting.arrange(study, where, handle, verb, int(seen[:4]))
        except InputError as refusal:
            messages.warning(request, refusal.render(gettext))
            return _to_outline(study)
    return _to_outline(study, section if verb == "remove" else f"{section}-{handle}")


@team_view
def download(request: StaffRequest, study: Study, number: int | None = None) -> HttpResponse:
    if number is None:
        chosen = designing.draft_of(study)
    else:
        chosen = get_object_or_404(study.versions, number=number).design
    name = (plain_slug(chosen.title)[:60] or "study") + (f"-v{number}" if number else "") + ".yaml"
    content = write_design(chosen, media.pack(study, chosen))
    return saved_as(name, content, "application/yaml; charset=utf-8")


@team_view
def replace(request: StaffRequest, study: Study) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_in(form, "file"):
            drafting.replace_draft(study, request.user, form.loaded.design, form.loaded.media)
            return _to_outline(study)
    context = {"study": study, "form": form}
    return render(
        request, "studies/designer/load.html", context, status=422 if form.errors else 200
    )
