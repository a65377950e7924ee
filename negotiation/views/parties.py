"""The pages that a party to any kind of case sees."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from foundation.access.codes import hash_code
from foundation.access.passes import CodeForm
from foundation.access.views.forms import posted, refusal_in, status_of
from negotiation import codes, downloads
from negotiation.actions import inviting
from negotiation.kinds import KINDS
from negotiation.many import table
from negotiation.models import Case, Party
from negotiation.views.guards import party_view, place_of


def party_page(
    request: HttpRequest, party: Party, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    frame = {"party": party, "case": party.case, "organisation": party.case.organisation}
    return render(request, f"negotiation/{name}.html", frame | context, status=status)


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Says nothing of the case, whose very title may be private."""
    case = get_object_or_404(Case, key=key)
    form = CodeForm(posted(request))
    form.fields["code"].help_text = gettext("From your invitation, or your own way-back code.")
    status = status_of(form)
    if form.is_valid():
        with refusal_in(form, "code"):
            if party := inviting.admit(request, case, form.cleaned_data["code"]):
                is_back = hash_code(form.cleaned_data["code"]) == hash_code(codes.way_back(party))
                response = redirect("negotiation:here" if is_back else "negotiation:private", key)
                codes.PASSES.remember(response, case, party)
                return response
            status = form.refuse(request)
    context = {
        "form": form,
        "organisation": case.organisation,
        "present": codes.PASSES.remembered(request, case, case.parties.all()),
        "home": case.get_absolute_url(),
        "lead": gettext(
            "You have been invited to help settle something. What you tell us stays private."
        ),
    }
    return render(request, "negotiation/cases/join.html", context, status=status)


@party_view
def here(request: HttpRequest, party: Party) -> HttpResponse:
    return redirect(place_of(party), party.case.key)


@party_view
def private(request: HttpRequest, party: Party) -> HttpResponse:
    code = codes.way_back(party)
    context: dict[str, Any] = {
        "code": code,
        "link": codes.link(party.case, code),
    }
    if party.stated is not None and KINDS[party.case.kind].list_label:
        context["points"] = list(zip(table.items(party.case), table.points(party), strict=True))
    else:
        context["has_profile"] = party.stated is not None
    return party_page(request, party, "cases/private", context)


@party_view
def waiting(request: HttpRequest, party: Party) -> HttpResponse:
    if place_of(party) != "negotiation:waiting":
        return redirect(party.case)
    people = party.case.parties.filter(is_simulated=False)
    context = {"invited": people.count(), "ready": people.filter(stated__isnull=False).count()}
    return party_page(request, party, "cases/waiting", context)


@party_view
def outcome(request: HttpRequest, party: Party) -> HttpResponse:
    case = party.case
    if not case.is_over and place_of(party) != "negotiation:outcome":
        return redirect(case)
    context = {
        "deal": KINDS[case.kind].deal(case) if case.phase == Case.Phase.AGREED else None,
        "has_more": place_of(party) != "negotiation:outcome",
    }
    return party_page(request, party, "cases/outcome", context)


@party_view
def domain_file(request: HttpRequest, party: Party) -> HttpResponse:
    return downloads.domain_file(party.case)


@party_view
def profile_file(request: HttpRequest, party: Party) -> HttpResponse:
    if party.stated is None or KINDS[party.case.kind].list_label:
        raise Http404
    return downloads.profile_file(party)


@party_view
@require_POST
def sign_out(request: HttpRequest, party: Party) -> HttpResponse:
    inviting.leave_browser(party)
    messages.success(request, gettext("This browser has forgotten you. Your answers are kept."))
    response = redirect("negotiation:join", party.case.key)
    codes.PASSES.forget(response, party.case)
    return response
