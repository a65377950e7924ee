"""The form for a proposal. Whatever goes wrong, it comes back as it was typed."""

import re
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from budgets import citizens
from budgets.actions import proposing, signing_in
from budgets.forms.proposing import ProposalForm, storable, typed_in, values_of
from budgets.maps.tiles import shows_a_map
from budgets.models import Act, Citizen, Draft, Process, Proposal
from budgets.models.citizens import new_secret
from budgets.proposals import listing
from budgets.views.guards import public_view
from foundation import mail
from foundation.access.throttle import Limit, address_of
from foundation.messages import InputError, _

SAVES = Limit("draft-saves", attempts=1000, window=timedelta(hours=1))
UPLOADS = Limit("draft-pictures", attempts=200, window=timedelta(hours=1))
_KEY = re.compile(r"[0-9a-f]{32}")
_ROW = re.compile(r"[0-9]{1,18}")

type Faults = list[tuple[str | None, str]]


@csrf_exempt  # Checked in `_take`, where a stale token costs a second press and not the text.
@never_cache
@shows_a_map
@public_view
def propose(request: HttpRequest, process: Process) -> HttpResponse:
    citizen = citizens.current(request, process.organisation)
    if request.method == "POST":
        return _take(request, process, citizen)
    drafts = citizens.own_drafts(request, process.organisation, citizen)
    drafts = drafts.filter(proposal__process=process)
    wanted = request.GET.get("draft", "")
    draft = drafts.filter(pk=wanted).first() if _ROW.fullmatch(wanted) else None
    initial = values_of(draft) | {"email": draft.email} if draft else {}
    form = ProposalForm(initial=initial, process=process, draft=draft, asks_email=not citizen)
    return _page(request, form, draft, citizen, others=[] if draft else drafts[:5], is_lost=wanted)


def _take(request: HttpRequest, process: Process, citizen: Citizen | None) -> HttpResponse:
    refusal = CsrfViewMiddleware(lambda _: HttpResponse()).process_view(request, _take, (), {})
    if refusal and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        return refusal
    values = request.POST.dict()
    if not _KEY.fullmatch(values.get("key", "")):
        values["key"] = new_secret()
    draft, faults = _keep(request, process, citizen, values)
    if draft and draft.is_sent:
        if draft.typed == typed_in(values):
            return sent(request, draft.proposal)
        again = gettext(
            "This form was sent already, as no. %(number)s. To change that proposal, go to its "
            "page. To send this as another, press the button again."
        )
        faults = [(None, again % {"number": draft.proposal.number})]
        draft, values["key"] = None, new_secret()
    if refusal:
        stale = gettext("The page had expired. Your proposal is safe: press the button again.")
        faults.append((None, stale))
    step = values.get("step", "send")
    if draft and not faults and step != "send":
        return _without_sending(request, draft, citizen, step)
    values |= values_of(draft) if draft else {}
    form = ProposalForm(values, process=process, draft=draft, asks_email=not citizen)
    if form.is_valid() and draft and not faults:
        try:
            return _send(request, form, draft, citizen)
        except InputError as error:
            faults.append((None, error.render(gettext)))
    for field, fault in faults:
        form.add_error(field, fault)
    return _page(request, form, draft, citizen)


def _keep(
    request: HttpRequest, process: Process, citizen: Citizen | None, values: dict[str, str]
) -> tuple[Draft | None, Faults]:
    """Store what came, before anything is asked of it."""
    faults: Faults = []
    network, upload = address_of(request), None
    if not SAVES.allow(network):
        return None, [(None, gettext("Too much has come from your network. Try in an hour."))]
    if file := request.FILES.get("picture"):
        try:
            if not UPLOADS.allow(network):
                raise InputError(_("Too many pictures have come from your network this hour."))
            upload = proposing.Upload.of(file)
        except InputError as error:
            faults.append(("picture", error.render(gettext)))
    rows = {name: key for name in values if _ROW.fullmatch(key := name.partition("_")[2])}
    shows = {int(k): storable(values[n], 200).strip() for n, k in rows.items() if n == f"shows_{k}"}
    removed = [int(key) for name, key in rows.items() if name == f"remove_{key}"]
    try:
        draft = proposing.save_draft(process, values["key"], typed_in(values), shows, removed)
    except InputError as error:
        values["key"] = new_secret()
        return None, [(None, error.render(gettext))]
    if draft.is_sent:
        return draft, []
    citizens.hold(request, draft)
    if citizen and not draft.email:
        proposing.address_draft(draft, citizen.email)
    if upload:
        description = storable(values.pop("picture_description", ""), 200).strip()
        try:
            proposing.add_picture(draft.proposal, upload, description)
        except InputError as error:
            faults.append(("picture", error.render(gettext)))
    return draft, faults


def _without_sending(
    request: HttpRequest, draft: Draft, citizen: Citizen | None, step: str
) -> HttpResponse:
    if step == "discard":
        proposing.discard(draft)
        messages.success(request, gettext("Your draft is thrown away."))
        return redirect(draft.proposal.process.url("proposals") + "?done")
    if step in ("similar", "pictures"):
        return redirect(f"{draft.get_absolute_url()}#{step}")
    if citizen:
        note = gettext("Saved, but not sent. It stays under “Your proposals” for 30 days.")
    else:
        note = gettext("Saved in this browser for today, but not sent. Sign in to keep it longer.")
    messages.success(request, note)
    return redirect(draft)


def _send(
    request: HttpRequest, form: ProposalForm, draft: Draft, citizen: Citizen | None
) -> HttpResponse:
    process = form.process
    if citizen:
        return sent(request, proposing.send(draft, citizen, form.proposal_fields))
    process.require(Act.PROPOSE)
    email = form.cleaned_data["email"]
    proposing.address_draft(draft, email)
    signing_in.ask(process.organisation, email, address_of(request), draft=draft)
    return redirect(process.url("confirm_proposal", draft.pk))


def sent(request: HttpRequest, proposal: Proposal) -> HttpResponse:
    if proposal.edited_at:
        messages.success(request, gettext("Your changes are saved."))
    else:
        messages.success(request, gettext("Thank you. Your proposal is sent, and is now public."))
    return redirect(proposal.get_absolute_url() + "?done")


def _page(
    request: HttpRequest,
    form: ProposalForm,
    draft: Draft | None,
    citizen: Citizen | None,
    **context: object,
) -> HttpResponse:
    title, text = (form[name].value() or "" for name in ("title", "text"))
    context |= {
        "process": form.process,
        "form": form,
        "draft": draft,
        "citizen": citizen,
        "has_mail": mail.is_set_up(),
        **_similar(form.process, title, text, draft.revises_id if draft else None),
    }
    status = 422 if form.errors else 200
    return render(request, "budgets/proposals/propose.html", context, status=status)


@never_cache
@public_view
def confirm_proposal(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    draft = citizens.held_drafts(request).filter(pk=number, proposal__process=process).first()
    if draft is None:
        return redirect("budgets:mine", process.organisation.slug)
    if draft.is_sent:  # A phone's mail often opens the link in a browser of its own.
        return sent(request, draft.proposal)
    context = {"process": process, "draft": draft, "email": draft.email}
    closes_at = process.proposals_close_at
    if closes_at and closes_at < timezone.now() + signing_in.LINK_LIFE:
        context["deadline"] = closes_at
    return render(request, "budgets/proposals/check_mail.html", context)


@csrf_exempt  # It only reads. It is a POST so that unsent words stay out of every access log.
@require_POST
@public_view
def similar(request: HttpRequest, process: Process) -> HttpResponse:
    title, text, but = (request.POST.get(name, "") for name in ("title", "text", "but"))
    context = _similar(process, title, text, int(but) if _ROW.fullmatch(but) else None)
    return render(request, "budgets/proposals/similar.html", context | {"process": process})


def _similar(process: Process, title: str, text: str, but: int | None) -> dict[str, object]:
    has_words = bool(title.strip() or text.strip())
    found = listing.similar(process, title, text, but) if has_words else []
    return {"similar": found, "has_looked": has_words}
