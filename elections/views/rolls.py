"""Uploading the roll."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elections.actions import rolls
from elections.electorate.districts import home_districts
from elections.electorate.previews import PAGE, doubts_on
from elections.electorate.screening import Fate
from elections.electorate.ways import why_no_roll
from elections.forms.voters import DateOrderForm, RollForm
from elections.models import Election, RollUpload, WaysIn
from elections.templatetags.elections import manage_url
from elections.views.codes import voters_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted

State = RollUpload.State

_NAME = gettext_lazy("Name")
_MEANINGS = {
    **dict.fromkeys(("full", "name", "first", "middle", "last"), _NAME),
    "email": gettext_lazy("Email address"),
    "number": gettext_lazy("Identity number"),
    "born": gettext_lazy("Date of birth"),
    "district": gettext_lazy("District"),
}


@voters_view
def roll(request: StaffRequest, election: Election) -> HttpResponse:
    form, refusal = RollForm(posted(request), request.FILES or None), why_no_roll(election)
    if not refusal and form.is_valid():
        file = form.cleaned_data["file"]
        upload = rolls.start_reading(election, file.name, file.read())
        return redirect(manage_url("roll_upload", election, upload.key))
    return page(
        request,
        "voters/roll",
        election,
        form=form,
        refusal=refusal and refusal.render(_),
        ways=WaysIn.of(election),
        districts=home_districts(election),
        uploads=election.roll_uploads.exclude(state=State.DROPPED),
    )


@voters_view
def upload(request: StaffRequest, election: Election, name: str) -> HttpResponse:
    upload = get_object_or_404(election.roll_uploads, key=name)
    form = DateOrderForm(posted(request) if "dates" in request.POST else None)
    if "drop" in request.POST:
        rolls.drop_upload(upload, request.user)
        messages.success(request, _("Nobody from that file is on the roll."))
        return redirect(manage_url("roll", election))
    if "store" in request.POST:
        traits = request.POST.getlist("traits")
        if not rolls.start_storing(upload, request.user, "with_unsure" in request.POST, traits):
            messages.warning(request, _("The vote has changed, so look at the preview again."))
    elif form.is_valid():
        rolls.choose_date_order(upload, form.cleaned_data["order"])
    else:
        preview = _preview(request, upload) if upload.state == State.PREVIEW else {}
        return page(request, "voters/upload", election, upload=upload, form=form, **preview)
    return redirect(request.path)


def _preview(request: StaffRequest, upload: RollUpload) -> dict[str, object]:
    counts = upload.preview["counts"]
    doubtful = sum(counts.values()) - counts[Fate.NEW]
    pages = Paginator(range(doubtful), PAGE).get_page(request.GET.get("page"))
    columns: dict[str, list[str]] = {}
    for part, heading in upload.preview["read"].items():
        columns.setdefault(str(_MEANINGS.get(part, _("Postal address"))), []).append(heading)
    return {
        "adding": counts[Fate.NEW] + counts[Fate.NOTED],
        "left_out": counts[Fate.REPEAT] + counts[Fate.FAULTY],
        "unsure": counts[Fate.UNSURE],
        "columns": columns.items(),
        "traits": upload.preview.get("traits", ()),
        "pages": pages,
        "doubts": doubts_on(upload, pages.number),
    }
