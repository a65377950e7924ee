"""Where a participant starts. Opening it stores nothing."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from foundation.access.throttle import WRONG_CODES, Limit, address_of
from foundation.access.views.forms import posted
from foundation.messages import InputError
from studies import passes
from studies.actions import admitting
from studies.forms.recruiting import DoorForm
from studies.models import Mode, Participant, Study
from studies.models.recruiting import Recruitment, Way

STARTS = Limit("study-starts", attempts=600, window=timedelta(minutes=10))
"""Enough for a lecture hall behind one address."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest, key: str) -> HttpResponse:
    launched = Study.objects.exclude(state=Study.State.DRAFT).select_related("organisation")
    study = get_object_or_404(launched, key=key)
    recruitment = Recruitment.of(study)
    form = DoorForm(recruitment, request.GET, posted(request))
    reference = form.cleaned_data["reference"] if form.is_valid() else form.initial.get("reference")
    known = _known(request, recruitment, reference or "")
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            return _enter(known) if known else _admit(request, study, form)
        except _TooManyError:
            form.add_error(None, gettext("There have been too many tries. Wait ten minutes."))
            status = 429
        except InputError as refusal:
            is_mistyped = isinstance(refusal, admitting.UnknownCodeError)
            form.add_error("reference" if is_mistyped else None, refusal.render(gettext))
            status = 422
    shut = admitting.why_shut(recruitment)
    version = study.live_version()
    context = {
        "study": study,
        "organisation": study.organisation,
        "design": version.design if version else None,
        "form": form,
        "known": known,
        "shut": shut.render(gettext) if shut else "",
        "may_resume": recruitment.way != Way.LINK and study.state != Study.State.CLOSED,
    }
    return render(request, "studies/recruiting/start.html", context, status=status)


class _TooManyError(Exception):
    pass


def _known(request: HttpRequest, recruitment: Recruitment, reference: str) -> Participant | None:
    """The holder of this browser's pass, unless another person's id has come with them."""
    holder = passes.holder(request, recruitment.study)
    if holder is None or holder.mode != Mode.REAL or holder.status == holder.Status.DECLINED:
        return None
    if recruitment.way == Way.LINK or not reference:
        return holder
    digest = admitting.digest_of(recruitment.study, recruitment.way, reference)
    return holder if holder.study.entries.filter(digest=digest, participant=holder) else None


def _admit(request: HttpRequest, study: Study, form: DoorForm) -> HttpResponse:
    """Only wrong codes are counted, so that nobody's mistakes keep a right one out."""
    who = f"{study.key}/{address_of(request)}"
    if form.way != Way.CODE and not STARTS.allow(who):
        raise _TooManyError
    try:
        return _enter(admitting.admit(study, **form.cleaned_data))
    except admitting.UnknownCodeError:
        if not WRONG_CODES.allow(who):
            raise _TooManyError from None
        raise


def _enter(participant: Participant) -> HttpResponse:
    response = redirect("studies:page", participant.study.key)
    passes.let_in(response, participant)
    return response
