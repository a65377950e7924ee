"""A citizen's way in and out, and their own page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from budgets import citizens
from budgets.actions import proposing, signing_in, supporting
from budgets.forms.proposing import ProposalForm, SignInForm, storable
from budgets.models import Citizen, Proposal, SignInLink
from budgets.views.proposing import sent
from foundation import mail
from foundation.access.models import Organisation
from foundation.access.throttle import address_of
from foundation.access.views.forms import refusal_in, refusal_shown


@never_cache
def sign_in(request: HttpRequest, org: str) -> HttpResponse:
    return ask_for_link(request, get_object_or_404(Organisation, slug=org))


def ask_for_link(
    request: HttpRequest, organisation: Organisation, to_support: Proposal | None = None
) -> HttpResponse:
    form = SignInForm(request.POST if "email" in request.POST else None)
    context = {"organisation": organisation, "form": form, "to_support": to_support}
    if form.is_valid():
        email, after = form.cleaned_data["email"], storable(request.GET.get("next", ""), 500)
        is_here = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
        with refusal_in(form):
            signing_in.ask(
                organisation,
                email,
                address_of(request),
                next_path=after if is_here else "",
                to_support=to_support,
            )
            return render(request, "budgets/proposals/check_mail.html", context | {"email": email})
    page = "budgets/proposals/sign_in.html"
    status = 422 if form.errors else 200
    return render(request, page, context | {"has_mail": mail.is_set_up()}, status=status)


@never_cache
def use_link(request: HttpRequest, org: str, token: str) -> HttpResponse:
    """Opening it changes nothing, since mail scanners open links."""
    organisation = get_object_or_404(Organisation, slug=org)
    links = signing_in.link_for(organisation, token)
    link = links.select_related("draft__proposal", "to_support").first()
    if link and request.method != "POST":
        context = {"organisation": organisation, "link": link}
        return render(request, "budgets/proposals/use_link.html", context)
    if link and (citizen := signing_in.use(link)):
        for unclaimed in citizens.own_drafts(request, organisation, None).filter(email=""):
            proposing.address_draft(unclaimed, citizen.email)
        response = _carry_on(request, link, citizen)
        citizens.remember(response, citizen)
        return response
    if citizens.current(request, organisation):
        return redirect("budgets:mine", org)
    context = {"organisation": organisation}
    return render(request, "budgets/proposals/link_spent.html", context, status=404)


def _carry_on(request: HttpRequest, link: SignInLink, citizen: Citizen) -> HttpResponse:
    draft = link.draft if link.draft and link.draft.email == citizen.email else None
    after = draft or link.to_support
    with refusal_shown(request):
        if draft and (form := ProposalForm.as_saved(draft)).is_valid():
            return sent(request, proposing.send(draft, citizen, form.proposal_fields))
        if draft:
            messages.warning(request, gettext("Not sent yet. Check it, then press the button."))
        if link.to_support:
            supporting.set_support(link.to_support, citizen, is_given=True)
            messages.success(request, gettext("Thank you. Your support is counted."))
    own_page = reverse("budgets:mine", args=[link.organisation.slug])
    return redirect(after or link.next_path or own_page)


@never_cache
def mine(request: HttpRequest, org: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, slug=org)
    citizen = citizens.current(request, organisation)
    if citizen is None:
        return redirect("budgets:sign_in", org)
    if request.method == "POST":
        signing_in.choose_mail(citizen, is_wanted="start" in request.POST)
        return redirect("budgets:mine", org)
    listed = Proposal.objects.filter(process__organisation=organisation, process__is_public=True)
    listed = listed.select_related("process__organisation").order_by("-created_at")
    context = {
        "organisation": organisation,
        "citizen": citizen,
        "drafts": citizens.own_drafts(request, organisation, citizen),
        "own": listed.filter(author=citizen),
        "supported": listed.public().filter(supports__citizen=citizen),
    }
    return render(request, "budgets/proposals/mine.html", context)


@require_POST
def sign_out(request: HttpRequest, org: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, slug=org)
    if citizen := citizens.current(request, organisation):
        signing_in.sign_out_everywhere(citizen)
    messages.success(request, gettext("You are signed out, on every device."))
    response = redirect(reverse("budgets:sign_in", args=[org]) + "?done")
    citizens.forget(request, response, organisation)
    return response
