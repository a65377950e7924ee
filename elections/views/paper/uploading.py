"""A table of papers: its template, its preview, and entering it."""

from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from elections.actions.paper_entry import SameFileError, enter_file
from elections.forms.paper import ConfirmFileForm, FileForm, Previewed
from elections.models.election import new_key
from elections.paper.columns import template_headings
from elections.paper.entries import fingerprint_of
from elections.paper.layout import Layout
from elections.paper.room import require_paper
from elections.paper.table import Reading, read_papers
from elections.views.pages import page
from elections.views.paper.guards import go_to, paper_view, sheet_at
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in
from foundation.downloads import table_file
from foundation.messages import InputError
from foundation.tables.text import excerpt


@paper_view(check=require_paper)
def template(request: StaffRequest, layout: Layout, place: int, suffix: str) -> FileResponse:
    sheet = sheet_at(layout, place)
    name = slugify(f"papers {sheet.district[:60]}")
    return table_file(f"{name}.{suffix}", template_headings(sheet), [])


@paper_view()
def upload(request: StaffRequest, layout: Layout) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    reading = None
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusal_in(form, "file"):
            reading = read_papers(layout, file.read(), file.name)
    if reading is not None:
        if not reading.unreadable:
            return _first_preview(request, layout, excerpt(file.name), reading)
        form.add_error("file", _("Some rows cannot be read. Mend them, and upload it again."))
    context = {"tab": "upload", "layout": layout, "form": form, "reading": reading}
    return page(request, "paper/upload", layout.election, **context)


@paper_view()
@require_POST
def enter(request: StaffRequest, layout: Layout) -> HttpResponse:
    previewed = Previewed.read(layout.election, request.POST.get("papers", ""))
    form = ConfirmFileForm(previewed, request.POST)
    if not form.is_valid():
        return _preview(request, layout, previewed, form)
    try:
        batch = enter_file(
            layout,
            request.user,
            previewed.key,
            previewed.name,
            previewed.entries,
            even_if_same="even_if_same" in request.POST,
        )
    except SameFileError as same:
        form = ConfirmFileForm(previewed, request.POST, str(same.cause.values["batch"]))
    except InputError as refusal:
        form.add_error(None, refusal.render(_))
    else:
        done = _("Papers entered from “%(name)s”: %(papers)s.")
        messages.success(request, done % {"name": batch.name, "papers": batch.entered})
        return go_to("paper_batches", layout.election)
    return _preview(request, layout, previewed, form)


def _first_preview(
    request: StaffRequest, layout: Layout, name: str, reading: Reading
) -> HttpResponse:
    previewed = Previewed(new_key(), name, reading.entries, len(reading.breaches))
    # Only one's own: otherwise previews would let anyone test guesses at someone else's file.
    own = layout.election.paper_batches.filter(entered_by=request.user)
    twin = own.filter(fingerprint=fingerprint_of(layout.election, reading.entries)).first()
    form = ConfirmFileForm(previewed, None, twin.name if twin else "")
    notes = [note.render(_) for note in reading.notes]
    return _preview(request, layout, previewed, form, reading=reading, notes=notes, twin=twin)


def _preview(
    request: StaffRequest, layout: Layout, previewed: Previewed, form: ConfirmFileForm, **rest: Any
) -> HttpResponse:
    context = {"previewed": previewed, "signed": previewed.sign(layout.election), "form": form}
    return page(request, "paper/preview", layout.election, **context, **rest)
