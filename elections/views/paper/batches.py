"""Piles of papers, and typing them in. No page reads a stored paper back."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from elections.actions.paper_entry import enter_paper, start_batch, take_back_paper, withdraw_batch
from elections.forms.paper import BatchForm, PaperForm
from elections.models import PaperBatch
from elections.models.paper import new_paper_key
from elections.paper.entries import Entry, judge
from elections.paper.layout import Layout, Sheet
from elections.paper.numbers import summary
from elections.paper.room import piles
from elections.paper.shorthand import read_typed
from elections.views.pages import page
from elections.views.paper.guards import go_to, paper_view
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted
from foundation.messages import InputError


@paper_view()
def batches(request: StaffRequest, layout: Layout) -> HttpResponse:
    election, form = layout.election, BatchForm(layout, posted(request))
    if form.is_valid():
        key, name = form.cleaned_data["key"], form.cleaned_data["name"]
        batch = start_batch(election, request.user, key, name, form.district)
        return go_to("paper_typing", election, batch.key)
    return page(
        request,
        "paper/batches",
        election,
        tab="batches",
        form=form,
        paper=summary(election),
        piles=piles(layout)[:-1],
        batches=election.paper_batches.select_related("entered_by"),
    )


@paper_view()
def withdraw(request: StaffRequest, layout: Layout, batch: str) -> HttpResponse:
    found = get_object_or_404(layout.election.paper_batches, key=batch)
    is_organiser = Permission.MANAGE_VOTES in request.membership.permissions
    if found.entered_by != request.user and not is_organiser:
        raise PermissionDenied
    if request.method != "POST":
        return page(request, "paper/withdraw", layout.election, batch=found)
    withdraw_batch(found, request.user)
    messages.success(request, _("The pile is withdrawn. Its papers can be entered again."))
    return go_to("paper_batches", layout.election)


@paper_view()
def typing(request: StaffRequest, layout: Layout, batch: str) -> HttpResponse:
    found = get_object_or_404(layout.election.paper_batches, key=batch, uploaded=False)
    sheet = layout.sheet(found.district)
    if sheet is None:
        raise Http404
    if found.entered_by != request.user or found.withdrawn:
        messages.error(request, _("That pile is withdrawn, or someone else’s. Start a new one."))
        return go_to("paper_batches", layout.election)
    form = PaperForm(sheet, posted(request))
    outcome = _send(layout, found, sheet, form, request.POST.get("do")) if form.is_valid() else {}
    if form.is_bound and not form.errors:
        form = PaperForm(sheet, None)
    found.refresh_from_db()
    context = {"layout": layout, "sheet": sheet, "batch": found, "form": form, **outcome}
    return page(request, "paper/typing", layout.election, **context)


def _send(
    layout: Layout, batch: PaperBatch, sheet: Sheet, form: PaperForm, do: str | None
) -> dict[str, Any]:
    """What to say of the paper just sent, taken from the form and not from what is stored."""
    key = form.cleaned_data["key"]
    try:
        if do == "take_back":
            return {"taken_back" if take_back_paper(batch, key) else "gone": True}
        written = {} if do == "spoilt" else read_typed(sheet, form.cleaned_data["marks"])
        entry, breaches = (
            (Entry(sheet.district, None), "") if do == "spoilt" else judge(sheet, written)
        )
        if breaches:
            form.add_error("marks", breaches)
            return {"breaks_limits": True}
        is_new = enter_paper(layout, batch, key, entry)
    except InputError as refusal:
        form.add_error("marks", refusal.render(_))
        form.data = {**dict(form.data.items()), "key": new_paper_key()}
        return {}
    marked = [(sheet.lines[number], value) for number, value in written.items()]
    return {"last": {"key": key, "is_new": is_new, "spoilt": do == "spoilt", "marked": marked}}
