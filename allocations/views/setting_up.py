"""Starting a plan, and filling in its lists by form or from a spreadsheet."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from allocations import lists
from allocations.actions import setting_up
from allocations.actions.locking import lock
from allocations.engine.files import read_sheet
from allocations.engine.kinds import KINDS
from allocations.engine.sheets import Sheet
from allocations.forms.rows import MOST_ROWS
from allocations.forms.setting_up import (
    DetailsForm,
    NewForm,
    TypedListForm,
    UploadForm,
    is_names_only,
)
from allocations.models import Allocation
from allocations.views import downloads, showing
from allocations.views.guards import organiser_view, page_of
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import form_page, posted, refusal_in, status_of
from foundation.languages.views import translating


@requires(Permission.MANAGE_VOTES)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    if (declared := KINDS.get(request.GET.get("kind", ""))) is None:
        return redirect("allocations:list", organisation.slug)
    form = NewForm(declared, posted(request))
    if form.is_valid():
        with refusal_in(form):
            data = setting_up.example_of(declared) if form.cleaned_data["example"] else {}
            details = {name: form.cleaned_data[name] for name in ("key", "title", "description")}
            allocation = setting_up.create(
                organisation, request.user, declared, data=data | form.settings, **details
            )
            return redirect(page_of(allocation, "set_up"))
    return form_page(
        request,
        form,
        title=_(declared.title),
        lead=_(declared.summary),
        button=_("Start"),
        back_url=reverse("allocations:list", args=[organisation.slug]),
        back_text=_("All plans"),
    )


@organiser_view
def set_up(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    kind, everything = allocation.declaration, lists.with_wishes(allocation)
    context = {
        "allocation": allocation,
        "settings": showing.settings_in_words(allocation),
        "sheets": [
            (sheet, _(sheet.title), len(everything.get(sheet.name, []))) for sheet in kind.sheets
        ],
        "missing": lists.missing(kind, everything),
    }
    return render(request, "allocations/set_up.html", context)


@organiser_view
def details(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    initial = allocation.data | {"title": allocation.title, "description": allocation.description}
    form = DetailsForm(allocation.declaration, posted(request), initial=initial)
    back = page_of(allocation, "set_up")
    if form.is_valid():
        with refusal_in(form):
            title, description = form.cleaned_data["title"], form.cleaned_data["description"]
            setting_up.change_details(allocation, request.user, title, description, form.settings)
            return redirect(back)
    return form_page(
        request,
        form,
        title=_("Change the details"),
        button=_("Save"),
        about=allocation.title,
        back_url=back,
    )


def _sheet(allocation: Allocation, name: str) -> Sheet:
    if name not in (sheet.name for sheet in allocation.declaration.sheets):
        raise Http404
    return lists.sheet_named(allocation.declaration, name)


def _saved(request: StaffRequest, allocation: Allocation, sheet: Sheet) -> HttpResponse:
    messages.success(request, _("The list “%(list)s” is saved.") % {"list": _(sheet.title)})
    return redirect(request.path if "more" in request.POST else page_of(allocation, "set_up"))


@organiser_view
def type_list(request: StaffRequest, allocation: Allocation, name: str) -> HttpResponse:
    sheet = _sheet(allocation, name)
    if len(allocation.data.get(name, [])) > MOST_ROWS and not is_names_only(allocation, sheet):
        messages.info(request, _("This list is long. Download it, change it and upload it again."))
        return redirect(page_of(allocation, "upload", name))
    form = TypedListForm(allocation, sheet, posted(request))
    if form.is_valid():
        answers = form.cleaned_data
        with refusal_in(form):
            setting_up.save_list(
                allocation,
                request.user,
                sheet,
                answers["rows"],
                seen=answers["seen"],
                may_lose=answers.get("may_lose", False),
                emails=answers["emails"],
            )
            return _saved(request, allocation, sheet)
    context = {"allocation": allocation, "sheet": sheet, "title": _(sheet.title), "form": form}
    return render(request, "allocations/type_list.html", context, status=status_of(form))


@organiser_view
def upload(request: StaffRequest, allocation: Allocation, name: str) -> HttpResponse:
    sheet = _sheet(allocation, name)
    form = UploadForm(allocation, sheet, posted(request), request.FILES or None)
    if form.is_valid():
        file, may_lose = form.cleaned_data["file"], form.cleaned_data.get("may_lose", False)
        with refusal_in(form, "file"):
            rows = read_sheet(sheet, file.read(), file.name)
            setting_up.save_list(allocation, request.user, sheet, rows, may_lose=may_lose)
            return _saved(request, allocation, sheet)
    context = {
        "allocation": allocation,
        "sheet": sheet,
        "title": _(sheet.title),
        "columns": [(column, _(column.label)) for column in sheet.columns],
        "has_rows": bool(allocation.data.get(name)),
        "form": form,
    }
    return render(request, "allocations/upload.html", context, status=status_of(form))


@organiser_view
def list_file(
    request: StaffRequest, allocation: Allocation, name: str, suffix: str
) -> FileResponse:
    is_sample = "sample" in request.GET
    data = setting_up.example_of(allocation.declaration) if is_sample else allocation.data
    return downloads.list_file(_sheet(allocation, name), data.get(name, []), suffix)


@organiser_view
def languages(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    def rows() -> list[Allocation]:
        return [lock(allocation) if request.method == "POST" else allocation]

    around = {"frame": "allocations/staff_base.html", "allocation": allocation}
    return translating(request, allocation, rows, around)
