"""From a voter's usual way in, or from a join link, to a named participant."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from deliberation import passes
from deliberation.actions import joining
from deliberation.forms.taking_part import NameForm
from deliberation.models import Deliberation, Participant
from deliberation.views.guards import public_deliberation
from deliberation.views.pages import course_page
from elections.models import Election, Voter, WaysIn
from elections.preludes import Prelude
from elections.roll import traits_of
from foundation.access.throttle import Limit, address_of
from foundation.access.views.forms import posted, refusal_in
from foundation.messages import InputError, _

ARRIVAL_COOKIE = "arrival"
ARRIVAL_LIFE = timedelta(minutes=30)
NEW_GUESTS = Limit("discussion-guests", attempts=1000, window=timedelta(minutes=10))
"""A whole hall may share one address."""


def find_prelude(election: Election) -> Prelude | None:
    deliberation = Deliberation.objects.filter(election=election).first()
    if deliberation is None:
        return None
    invitation = gettext("First there is a discussion, which you join in the same way.")
    return Prelude(
        "" if deliberation.phase == deliberation.Phase.DRAFT else deliberation.get_absolute_url(),
        "" if deliberation.phase == deliberation.Phase.FINISHED else invitation,
        partial(_admit, deliberation) if deliberation.takes_people else None,
    )


def _admit(deliberation: Deliberation, request: HttpRequest, voter: Voter) -> HttpResponse:
    subject, path = joining.subject_of(voter), deliberation.get_absolute_url()
    participant = joining.known(deliberation, subject)
    if participant and participant.removed:
        return _refuse(request, deliberation, gettext(joining.REMOVED))
    if participant and not participant.erased:
        joining.come_back(participant)
        return _enter(participant)
    response = redirect("deliberation:welcome", deliberation.key)
    # On a shared computer, this is no longer the person who was here before.
    response.delete_cookie(passes.COOKIE, path=path, samesite="Lax")
    response.set_cookie(
        ARRIVAL_COOKIE,
        signing.dumps([voter.pk, voter.issue, voter.subject_hash], salt=_salt(deliberation)),
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    """Says what is recorded before anything is."""
    deliberation = public_deliberation(key)
    if voter := _arrival(request, deliberation):
        return _ask_name(request, deliberation, voter)
    if WaysIn.of(deliberation.election).open_poll:
        return _ask_name(request, deliberation, None)
    return redirect(deliberation)


@never_cache
def join_by_link(request: HttpRequest, key: str, token: str) -> HttpResponse:
    deliberation = public_deliberation(key)
    if not constant_time_compare(token, deliberation.join_token):
        reason = gettext("This link no longer works. Ask the organisers for a new one.")
        return _refuse(request, deliberation, reason)
    return _ask_name(request, deliberation, None, has_no_vote=True)


def _ask_name(
    request: HttpRequest, deliberation: Deliberation, voter: Voter | None, has_no_vote: bool = False
) -> HttpResponse:
    holder = passes.holder(deliberation, request.COOKIES)
    if not deliberation.takes_people or (holder and not holder.erased):
        return redirect(deliberation)
    subject = joining.subject_of(voter) if voter else f"guest:{request.POST.get('secret')}"
    traits = traits_of(voter) if voter else {}
    form = NameForm(deliberation, posted(request), joining.known(deliberation, subject))
    if form.is_valid():
        with refusal_in(form):
            if not voter and not NEW_GUESTS.allow(f"{deliberation.key}:{address_of(request)}"):
                raise InputError(
                    _("Many people have just joined from this network. Try again in ten minutes.")
                )
            name, email = form.cleaned_data["name"], form.cleaned_data.get("call_email", "")
            return _enter(joining.join(deliberation, subject, name, traits, email))
    context = {"traits": list(traits), "has_no_vote": has_no_vote, "is_voter": bool(voter)}
    has_polls = any(stage.is_poll for stage in deliberation.stages.all())
    return course_page(request, "welcome", deliberation, form=form, has_polls=has_polls, **context)


def _arrival(request: HttpRequest, deliberation: Deliberation) -> Voter | None:
    signed = request.COOKIES.get(ARRIVAL_COOKIE, "")
    try:
        pk, issue, account = signing.loads(signed, salt=_salt(deliberation), max_age=ARRIVAL_LIFE)
    except signing.BadSignature:
        return None
    if pk is None:  # An account that is on no roll has no row until the vote opens.
        return Voter(election=deliberation.election, subject_hash=account)
    return deliberation.election.voters.filter(pk=pk, issue=issue, revoked=False).first()


def _enter(participant: Participant) -> HttpResponse:
    response = redirect(participant.deliberation)
    passes.let_in(response, participant)
    response.delete_cookie(ARRIVAL_COOKIE, path=response.url, samesite="Lax")
    return response


def _refuse(request: HttpRequest, deliberation: Deliberation, reason: str) -> HttpResponse:
    response = course_page(request, "refused", deliberation, reason=reason)
    response.status_code = 403
    return response


def _salt(deliberation: Deliberation) -> str:
    return f"{__name__}:{deliberation.key}"
