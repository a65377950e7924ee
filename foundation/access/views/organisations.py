from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from foundation.access import actions
from foundation.access.forms import OrganisationForm, SettingsForm
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import form_page, posted, status_of


@never_cache
@login_required
def enter(request: StaffRequest) -> HttpResponse:
    organisations = Organisation.objects.filter(memberships__user=request.user)
    return redirect(organisations[0] if len(organisations) == 1 else "access:account")


@never_cache
@login_required
def account(request: StaffRequest) -> HttpResponse:
    memberships = request.user.memberships.select_related("organisation").order_by("organisation")
    return render(request, "access/account.html", {"memberships": memberships})


@never_cache
@login_required
def create(request: StaffRequest) -> HttpResponse:
    form = OrganisationForm(posted(request))
    if not form.is_valid():
        return form_page(request, form, title=_("Create an organisation"), button=_("Create"))
    # A double click must not make two.
    mine = Organisation.objects.filter(memberships__user=request.user, **form.cleaned_data)
    return redirect(mine.first() or actions.create_organisation(request.user, **form.cleaned_data))


@requires(Permission.MANAGE_ORGANISATION)
def settings(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = SettingsForm(posted(request), initial=model_to_dict(organisation))
    if not form.is_valid():
        return render(request, "access/settings.html", {"form": form}, status=status_of(form))
    actions.change_organisation(organisation, request.user, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("access:settings", organisation.slug)
