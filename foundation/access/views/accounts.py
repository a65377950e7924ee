from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from foundation.access import actions
from foundation.access.forms import (
    ChangePasswordForm,
    FirstOwnerForm,
    OrganisationForm,
)
from foundation.access.guards import StaffRequest
from foundation.access.models import SetupLink
from foundation.access.views.forms import form_page, posted, status_of
from foundation.access.views.signing_in import sign_in


@never_cache
@login_required
@sensitive_post_parameters()
def change_password(request: StaffRequest) -> HttpResponse:
    form = ChangePasswordForm(request, request.user, posted(request))
    if not form.is_valid():
        return form_page(
            request, form, title=_("Change your password"), button=_("Change password")
        )
    actions.change_password(request.user, form.cleaned_data["password"])
    update_session_auth_hash(request, request.user)
    messages.success(request, _("Your password is changed. Other devices are signed out."))
    return redirect("access:organisations")


@never_cache
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not actions.setup_link(token).exists():
        return _link_is_spent(request)
    owner = FirstOwnerForm(posted(request))
    organisation = OrganisationForm(posted(request), prefix="organisation")
    if not (owner.is_valid() and organisation.is_valid()):
        context = {"form": owner, "organisation_form": organisation}
        return render(request, "access/set_up.html", context, status=status_of(owner))
    try:
        user = actions.set_up_site(
            token,
            email=owner.cleaned_data["email"],
            password=owner.cleaned_data["password"],
            name=owner.cleaned_data["name"],
            organisation=organisation.cleaned_data,
        )
    except SetupLink.DoesNotExist:
        return _link_is_spent(request)
    sign_in(request, user)
    messages.success(request, _("Your site is ready."))
    return redirect("access:organisations")


def _link_is_spent(request: HttpRequest) -> HttpResponse:
    return render(request, "access/set_up_spent.html", status=404)
