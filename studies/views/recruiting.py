"""The team's pages for getting people in and paying them."""

from io import BytesIO

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from foundation.access import audit
from foundation.access.guards import StaffRequest
from foundation.downloads import table_file, written_file
from foundation.links import absolute
from foundation.messages import InputError
from studies.actions import admitting, paying
from studies.forms.recruiting import CodesForm, RecruitmentForm
from studies.models import Study
from studies.models.recruiting import Recruitment, Way
from studies.recruiting import owing, panels
from studies.views.guards import team_view

_FILES = {
    "all.csv": owing.as_table,
    "bonuses.txt": owing.as_bonuses,
    "approvals.txt": owing.as_approvals,
}


def _back(name: str, study: Study) -> HttpResponse:
    return redirect(f"studies:{name}", study.organisation.slug, study.key)


@team_view
@require_http_methods(["GET", "POST"])
def recruit(request: StaffRequest, study: Study) -> HttpResponse:
    form = RecruitmentForm(request.POST or None, instance=Recruitment.of(study))
    if form.is_valid():
        admitting.save_recruitment(form.instance, request.user)
        messages.success(request, gettext("Saved."))
        return _back("recruit", study)
    return _show(request, study, form, CodesForm())


def _show(
    request: StaffRequest, study: Study, form: RecruitmentForm, codes_form: CodesForm
) -> HttpResponse:
    saved = Recruitment.of(study)
    context = {
        "study": study,
        "form": form,
        "codes_form": codes_form,
        "recruitment": saved,
        "link": absolute(reverse("studies:start", args=[study.key])) + panels.link_query(saved),
        "parameter": panels.id_parameter(saved) if saved.way in panels.PANELS else "",
        "codes": study.entries.filter(way=Way.CODE).aggregate(
            made=Count("pk"), unused=Count("pk", filter=Q(outcome=""))
        ),
    }
    status = 422 if form.errors or codes_form.errors else 200
    return render(request, "studies/recruiting/recruit.html", context, status=status)


@team_view
@require_POST
def make_codes(request: StaffRequest, study: Study) -> HttpResponse:
    form = CodesForm(request.POST)
    if not form.is_valid():
        return _show(request, study, RecruitmentForm(instance=Recruitment.of(study)), form)
    admitting.make_codes(study, request.user, form.cleaned_data["wanted"])
    return _back("recruit", study)


@team_view
@require_GET
def codes(request: StaffRequest, study: Study) -> FileResponse:
    unused = study.entries.filter(way=Way.CODE, outcome="").values_list("reference")
    link = absolute(reverse("studies:start", args=[study.key]))
    rows = ([code, link] for (code,) in unused.iterator())
    response = table_file("codes.csv", ["code", "link"], rows)
    audit.record(study.organisation, request.user, "study.codes_downloaded", study)
    return response


@team_view
@require_http_methods(["GET", "POST"])
def payments(request: StaffRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        paying.list_payments(study, request.user)
        return _back("payments", study)
    lists = study.payment_lists.annotate(
        people=Count("lines"),
        reward=Sum("lines__reward_cents", default=0),
        extra=Sum("lines__extra_cents", default=0),
    ).order_by("-number")
    context = {
        "study": study,
        "waiting": owing.with_news(study).count(),
        "lists": [(one, owing.amount(one.reward), owing.amount(one.extra)) for one in lists],
        "wipeable": paying.wipeable(study).count(),
    }
    return render(request, "studies/recruiting/payments.html", context)


@team_view
@require_GET
def payment_file(request: StaffRequest, study: Study, number: int, name: str) -> FileResponse:
    payment_list = get_object_or_404(study.payment_lists, number=number)
    if name not in _FILES:
        raise Http404
    audit.record(
        study.organisation, request.user, "study.payments_downloaded", study, number=number
    )
    return written_file(f"payments-{number}-{name}", BytesIO(_FILES[name](payment_list)))


@team_view
@require_POST
def paid(request: StaffRequest, study: Study, number: int) -> HttpResponse:
    paying.mark_paid(get_object_or_404(study.payment_lists, number=number), request.user)
    return _back("payments", study)


@team_view
@require_POST
def wipe_ids(request: StaffRequest, study: Study) -> HttpResponse:
    try:
        paying.wipe_ids(study, request.user)
        messages.success(request, gettext("The ids have been wiped."))
    except InputError as refusal:
        messages.warning(request, refusal.render(gettext))
    return _back("payments", study)
