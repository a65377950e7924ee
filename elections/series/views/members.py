"""The organiser's pages for a series' members."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from elections.models import Series
from elections.series import forms, passes
from elections.series.actions import members
from elections.series.guards import organiser_view
from elections.series.views.organising import confirm
from elections.series.views.pages import page
from foundation import mail
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of


def _list_of(series: Series) -> str:
    return reverse("series:members", args=[series.organisation.slug, series.key])


@organiser_view
def listing(request: StaffRequest, series: Series) -> HttpResponse:
    form = forms.NewMembersForm(posted(request))
    if form.is_valid():
        with refusal_in(form, "people"):
            members.add_members(series, request.user, **form.cleaned_data)
            return redirect(_list_of(series))
    context = {
        "form": form,
        "people": [
            (person, "" if person.claimed_at or person.has_left else passes.invitation(person))
            for person in series.members.all()
        ],
        "unmailed": members.unmailed(series).count() if mail.is_set_up() else 0,
    }
    return page(request, series, "members", context, status_of(form))


@organiser_view
def change(request: StaffRequest, series: Series, member_id: int) -> HttpResponse:
    person = get_object_or_404(series.members, pk=member_id, is_erased=False)
    initial = {"name": person.name, "email": person.email, "weight": person.weight}
    form = forms.MemberForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_in(form):
            members.change(person, request.user, **form.cleaned_data)
            return redirect(_list_of(series))
    return page(request, series, "member", {"form": form, "person": person}, status_of(form))


@organiser_view
@require_POST
def set_left(request: StaffRequest, series: Series, member_id: int) -> HttpResponse:
    person = get_object_or_404(series.members, pk=member_id)
    members.set_left(person, request.user, has_left="back" not in request.POST)
    return redirect(_list_of(series))


@organiser_view
def reissue(request: StaffRequest, series: Series, member_id: int) -> HttpResponse:
    person = get_object_or_404(series.members, pk=member_id)
    if request.method == "POST":
        members.reissue(person, request.user)
        return redirect(_list_of(series))
    title = gettext("Give %(name)s a new link?") % {"name": person.name}
    lead = gettext(
        "Their old links stop working. Their answers to open rounds, and any personal model, are "
        "deleted. They keep their turn, but the new link does not show their earlier answers."
    )
    return confirm(request, series, title, lead, gettext("Make a new link"))


@organiser_view
@require_POST
def invite(request: StaffRequest, series: Series) -> HttpResponse:
    members.mail_invitations(series, request.user)
    messages.success(request, gettext("The invitations are being sent."))
    return redirect(_list_of(series))
