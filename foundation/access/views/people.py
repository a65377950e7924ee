from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foundation import links, mail
from foundation.access import people, second_factor
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.people_forms import InvitationForm, RoleForm
from foundation.access.permissions import DESCRIPTIONS, Permission, Role
from foundation.access.throttle import Limit
from foundation.access.views.forms import form_page, posted, refusal_in, refusal_shown, status_of
from foundation.mail import quiet
from foundation.messages import InputError

INVITATIONS = Limit("invitations", attempts=500, window=timedelta(days=1))


@requires(Permission.MANAGE_PEOPLE)
def everyone(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    members = organisation.memberships.select_related("user")
    context = {
        "members": members.order_by("user__name", "user__email"),
        "invitations": people.open_invitations().filter(organisation=organisation),
        "roles": [(role.label, DESCRIPTIONS[role]) for role in Role],
    }
    return render(request, "access/people.html", context)


@requires(Permission.MANAGE_PEOPLE)
def member(request: StaffRequest, organisation: Organisation, member_id: int) -> HttpResponse:
    member = get_object_or_404(organisation.memberships, pk=member_id)
    form = RoleForm(posted(request), initial={"role": member.role})
    if form.is_valid():
        with refusal_in(form):
            people.change_role(member, request.user, form.cleaned_data["role"])
            messages.success(request, _("The role is saved."))
            return _back(request, organisation)
    may_reset = second_factor.answers_for(request.user, member.user)
    context = {"form": form, "member": member, "may_reset": may_reset}
    return render(request, "access/member.html", context, status=status_of(form))


@requires(Permission.MANAGE_PEOPLE)
@require_POST
def remove(request: StaffRequest, organisation: Organisation, member_id: int) -> HttpResponse:
    member = get_object_or_404(organisation.memberships, pk=member_id)
    with refusal_shown(request):
        people.remove(member, request.user)
        messages.success(request, _("%(name)s is removed.") % {"name": member.user})
    return _back(request, organisation)


@requires(Permission.MANAGE_PEOPLE)
@require_POST
def reset_factor(request: StaffRequest, organisation: Organisation, member_id: int) -> HttpResponse:
    member = get_object_or_404(organisation.memberships, pk=member_id)
    with refusal_shown(request):
        second_factor.reset(member.user, request.user)
        messages.success(request, _("They can now sign in with their password alone."))
    return _back(request, organisation)


@requires(Permission.MANAGE_PEOPLE)
@require_POST
def require_factor(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    with refusal_shown(request):
        second_factor.require(organisation, request.user, required="required" in request.POST)
        messages.success(request, _("The rule for two-step sign-in is saved."))
    return _back(request, organisation)


@requires(Permission.MANAGE_PEOPLE)
def invite(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        with refusal_in(form):
            if not INVITATIONS.allow(str(request.user.pk)):
                raise InputError("You have made too many invitations today. Try again tomorrow.")
            token = people.invite(organisation, request.user, **form.cleaned_data)
            return _hand_over(request, organisation, token, form.cleaned_data["email"])
    button = _("Send the invitation") if mail.is_set_up() else _("Make an invitation link")
    back_url = reverse("access:people", args=[organisation.slug])
    return form_page(request, form, title=_("Invite someone"), button=button, back_url=back_url)


def _hand_over(
    request: StaffRequest, organisation: Organisation, token: str, email: str
) -> HttpResponse:
    facts = {
        "link": links.absolute(reverse("access:invitation", args=[token])),
        "email": email,
        "days": people.INVITATION_DAYS,
    }
    # Where mail works the link is never shown, so nobody can open an account in another's name.
    if not mail.is_set_up():
        return render(request, "access/invitation_link.html", facts)
    facts |= {"name": organisation.name, "inviter": request.user}
    body = _(
        "%(inviter)s invites you to help run votes for %(name)s.\n\n"
        "To see the invitation, open this link within %(days)s days:\n\n%(link)s\n\n"
        "If you do not want to join, do nothing."
    )
    try:
        stop = quiet.stop_link(organisation, quiet.Kind.INVITATIONS, email)
        mail.send(email, _("You are invited to join %(name)s") % facts, body % facts, stop=stop)
    except mail.MailError:
        if unsent := people.invitation_for(token):
            people.withdraw(unsent, request.user)
        raise
    messages.success(request, _("The invitation is sent to %(email)s.") % facts)
    return _back(request, organisation)


@requires(Permission.MANAGE_PEOPLE)
@require_POST
def withdraw(request: StaffRequest, organisation: Organisation, number: int) -> HttpResponse:
    people.withdraw(get_object_or_404(organisation.invitations, pk=number), request.user)
    messages.success(request, _("The invitation is withdrawn. Its link no longer works."))
    return _back(request, organisation)


def _back(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    """An owner who has just stepped down can no longer see the list."""
    if organisation.memberships.filter(user=request.user, role=Role.OWNER).exists():
        return redirect("access:people", organisation.slug)
    return redirect("access:organisations")
