"""The organiser's view of cases. An organiser may be a party, so it holds nobody's numbers."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from foundation import mail
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from negotiation import codes, downloads
from negotiation.actions import ending, inviting, setting_up, stating
from negotiation.kinds import KINDS
from negotiation.models import Case
from negotiation.views.guards import organiser_view, overview_of


@requires(Permission.MEDIATE)
def cases(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    context = {
        "page": Paginator(organisation.cases.defer("issues"), 50).get_page(request.GET.get("page")),
        "kinds": [(Case.Kind(name), kind.summary) for name, kind in KINDS.items()],
    }
    return render(request, "negotiation/cases/list.html", context)


def _terms(case: Case) -> list[tuple[object, object]]:
    rows: list[tuple[object, object]] = []
    for name, field in KINDS[case.kind].terms_form().fields.items():
        value = case.terms.get(name)
        if isinstance(value, bool):
            value = gettext("Yes") if value else gettext("No")
        if value is not None:
            rows.append((field.label, dict(getattr(field, "choices", ())).get(value, value)))
    return rows


@organiser_view
def overview(request: StaffRequest, case: Case) -> HttpResponse:
    kind, is_inviting = KINDS[case.kind], case.phase == Case.Phase.STATING
    invitations = [
        (party, codes.invitation(party) if is_inviting and not party.claimed_at else "")
        for party in case.parties.filter(is_simulated=False).defer("draft")
    ]
    context = {
        "case": case,
        "kind": kind,
        "invitations": invitations,
        "join": codes.link(case, ""),
        "terms": _terms(case),
        "can_mail": mail.is_set_up(),
        "unmailed": inviting.unmailed(case).count(),
        "can_go_on": stating.can_go_on(case),
        "shows_progress": case.has_begun and not case.is_erased,
        "deal": kind.deal(case) if case.phase == Case.Phase.AGREED else None,
    }
    details = kind.overview(case) if context["shows_progress"] else {}
    return render(request, "negotiation/cases/overview.html", details | context)


@organiser_view
@require_POST
def open_case(request: StaffRequest, case: Case) -> HttpResponse:
    setting_up.open_case(case, request.user)
    return redirect(overview_of(case))


@organiser_view
@require_POST
def go_on(request: StaffRequest, case: Case) -> HttpResponse:
    if case.phase != Case.Phase.SETTLING:
        stating.go_on_without_the_rest(case, request.user)
    return redirect(overview_of(case))


@organiser_view
@require_POST
def call_off(request: StaffRequest, case: Case) -> HttpResponse:
    if case.phase != Case.Phase.ENDED:
        ending.finish(case, agreed=False, actor=request.user)
    return redirect(overview_of(case))


@organiser_view
@require_POST
def delete(request: StaffRequest, case: Case) -> HttpResponse:
    setting_up.delete_case(case, request.user)
    messages.success(request, gettext("Deleted “%(title)s”.") % {"title": case.title})
    return redirect("negotiation:list", case.organisation.slug)


@organiser_view
@require_POST
def reissue(request: StaffRequest, case: Case, number: int) -> HttpResponse:
    inviting.reissue(get_object_or_404(case.parties, pk=number, is_simulated=False), request.user)
    messages.success(request, gettext("There is a new invitation. The old one no longer works."))
    return redirect(overview_of(case))


@organiser_view
@require_POST
def invite(request: StaffRequest, case: Case, number: int) -> HttpResponse:
    party = get_object_or_404(case.parties, pk=number, is_simulated=False)
    inviting.mail_invitation(party, request.user)
    messages.success(request, gettext("Sent the invitation to %(to)s.") % {"to": party.email})
    return redirect(overview_of(case))


@organiser_view
@require_POST
def invite_all(request: StaffRequest, case: Case) -> HttpResponse:
    inviting.mail_everybody(case, request.user)
    messages.info(
        request, gettext("Sending the invitations. Each is marked below once it has gone.")
    )
    return redirect(overview_of(case))


@organiser_view
def domain_file(request: StaffRequest, case: Case) -> HttpResponse:
    return downloads.domain_file(case)


@organiser_view
def record_file(request: StaffRequest, case: Case) -> HttpResponse:
    return downloads.record_file(case)
