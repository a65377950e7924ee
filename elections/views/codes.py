"""Making, printing and cancelling codes."""

from typing import TYPE_CHECKING

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.codes import make_codes, revoke_batch
from elections.actions.mailing import door
from elections.actions.printing_codes import awaiting_codes, print_for_roll, print_loose
from elections.electorate import passing_files, wording
from elections.electorate.ways import why_no_loose_codes
from elections.forms.codes import MakeCodesForm, PrintForm
from elections.models import Act, CodeBatch, Election, WaysIn
from elections.roll import has_roll
from elections.templatetags.elections import manage_url
from elections.views.guards import organiser_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted
from foundation.downloads import saved_as

if TYPE_CHECKING:
    from elections.electorate.letters import Design

voters_view = organiser_view(Act.MAKE_CODES, Permission.MANAGE_VOTERS)


@sensitive_post_parameters()
@voters_view
def codes(request: StaffRequest, election: Election) -> HttpResponse:
    if has_roll(election):
        return _for_roll(request, election)
    form = MakeCodesForm(election, posted(request))
    refusal = why_no_loose_codes(election)
    if refusal or not form.is_valid():
        context = {"batches": _batches(election), "refusal": refusal and refusal.render(_)}
        return page(request, "manage/make_codes", election, form=form, **context)
    made = make_codes(election, request.user, **form.cleaned_data)
    if "download" in request.POST:
        return _as_csv(election, made)
    if "pdf" in request.POST:
        secret, design = form.cleaned_data["secret"], _design(election, "cards", "")
        return _to_batch(print_loose(election, request.user, secret, made, design))
    return page(request, "manage/codes", election, form=form, codes=made)


@voters_view
def batch(request: StaffRequest, election: Election, number: int) -> HttpResponse:
    batch = get_object_or_404(election.code_batches, pk=number)
    if request.method != "POST":
        file = passing_files.find(election, f"batch-{batch.pk}/pdf")
        unused = batch.voters.filter(has_voted=False, revoked=False).count()
        return page(request, "voters/batch", election, batch=batch, file=file, unused=unused)
    if "forget" in request.POST:
        passing_files.discard(election, f"batch-{batch.pk}/")
        messages.success(request, _("The file has been deleted. Its codes still work."))
    elif "revoke" in request.POST:
        revoke_batch(batch, request.user)
        messages.success(request, _("The unused codes of that batch no longer work."))
    return redirect(manage_url("codes", election))


def _for_roll(request: StaffRequest, election: Election) -> HttpResponse:
    from foundation.printing import can_print

    form = PrintForm(posted(request), initial={"text": wording.invitation(election)})
    if form.is_valid():
        design = _design(election, form.cleaned_data["layout"], form.cleaned_data["text"])
        secret = form.cleaned_data["secret"]
        return _to_batch(print_for_roll(election, request.user, secret, design))
    waiting = awaiting_codes(election)
    people = waiting.values_list("name", "address").iterator(5000)
    return page(
        request,
        "voters/print",
        election,
        form=form,
        ways=WaysIn.of(election),
        waiting=waiting.count(),
        unprintable=sum(not can_print(name + address) for name, address in people),
        batches=_batches(election),
    )


def _design(election: Election, layout: str, text: str) -> "Design":
    from elections.electorate.letters import Design

    return Design(layout, election.organisation.name, election.shown("title"), text, door())


def _batches(election: Election) -> list[CodeBatch]:
    used = Count("voters", filter=Q(voters__has_voted=True))
    return list(election.code_batches.annotate(used=used).order_by("pk"))


def _to_batch(batch: CodeBatch) -> HttpResponse:
    return redirect(manage_url("code_batch", batch.election, batch.pk))


def _as_csv(election: Election, codes: list[str]) -> HttpResponse:
    lines = "".join(f"{code}\r\n" for code in ["code", *codes])
    return saved_as(f"codes-{election.key}.csv", lines, "text/csv")
