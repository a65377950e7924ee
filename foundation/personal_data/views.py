from functools import partial

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from foundation.access import erasing
from foundation.access.forms import CurrentPasswordForm
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.people_forms import EmailForm
from foundation.access.permissions import Permission
from foundation.access.views.forms import (
    ask_for_address,
    form_page,
    link_is_spent,
    posted,
    refusal_in,
    refusal_shown,
    status_of,
)
from foundation.downloads import json_file
from foundation.personal_data import HOLDINGS, actions


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    organisations = Organisation.objects.all()
    if len(organisations) == 1:
        return redirect("personal_data:ask", organisations[0].slug)
    return render(request, "personal_data/choose.html", {"organisations": organisations})


@never_cache
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, slug=slug)
    facts = {"name": organisation.name, "days": organisation.retention_days}
    return ask_for_address(
        request,
        partial(actions.ask, organisation),
        organisation=organisation,
        title=_("Your data"),
        lead=_("Get a copy of what %(name)s holds about you, or erase it.") % facts,
        sent=_("If we hold anything under this address, we are sending it a link."),
        without_mail=_("Contact %(name)s. They can give you a copy or erase it for you.") % facts,
        note=_("Even if you do not ask, voters' details go %(days)s days after a vote ends.")
        % facts,
    )


@never_cache
def mine(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    link = actions.link_for(token).filter(organisation__slug=slug).first()
    if link is None:
        return link_is_spent(request, _("You can ask for a new one under “Your data”, below."))
    organisation = link.organisation
    if "download" in request.POST:
        return as_file(actions.export(organisation, None, link.email))
    if "erase" in request.POST:
        with refusal_shown(request):
            actions.erase(organisation, None, link.email)
            _say_erased(request, organisation, link.email)
            return redirect("personal_data:ask", slug)
    context = {"organisation": organisation, **_summary(organisation, link.email)}
    return render(request, "personal_data/mine.html", context)


@requires(Permission.MANAGE_PEOPLE)
def on_behalf(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = EmailForm(posted(request))
    if form.is_valid():
        email = form.cleaned_data["email"]
        if "download" in request.POST:
            return as_file(actions.export(organisation, request.user, email))
        if "erase" in request.POST:
            with refusal_shown(request):
                actions.erase_on_behalf(organisation, request.user, email)
                _say_erased(request, organisation, email)
                return redirect("personal_data:on_behalf", organisation.slug)
        account = actions.erasable_account(organisation, request.user, email)
        context = {"form": form, "account": account, **_summary(organisation, email)}
        return render(request, "personal_data/on_behalf.html", context)
    return render(request, "personal_data/on_behalf.html", {"form": form}, status=status_of(form))


@never_cache
@login_required
@require_safe
def download_account(request: StaffRequest) -> HttpResponse:
    return as_file(erasing.export_account(request.user))


@never_cache
@login_required
def erase_account(request: StaffRequest) -> HttpResponse:
    form = CurrentPasswordForm(request, request.user, posted(request))
    if form.is_valid():
        with refusal_in(form):
            erasing.erase_account(request.user, request.user)
            logout(request)
            messages.success(request, _("Your account is erased."))
            return redirect("access:sign_in")
    lead = _(
        "You leave every organisation, and your name and address are erased. The audit log keeps "
        "what you did, under “a former member”. This cannot be undone."
    )
    title, button = _("Erase your account"), _("Erase my account")
    return form_page(request, form, title=title, button=button, lead=lead, is_final=True)


def _say_erased(request: HttpRequest, organisation: Organisation, email: str) -> None:
    left = [*actions.held(organisation, email), *actions.shared(organisation, email)]
    if kept := [str(HOLDINGS[name].title) for name in left]:
        text = _("The data is erased, apart from this: %(kept)s.") % {"kept": ", ".join(kept)}
        messages.warning(request, text)
    else:
        messages.success(request, _("The data is erased."))


def _summary(organisation: Organisation, email: str) -> dict[str, object]:
    email = email.lower()
    held = actions.held(organisation, email)
    return {
        "email": email,
        "holdings": [(name, HOLDINGS[name], len(records)) for name, records in held.items()],
        "holders": [who for name in held for who in HOLDINGS[name].holders(organisation, email)],
        "shared": [HOLDINGS[name].title for name in actions.shared(organisation, email)],
    }


def as_file(data: dict[str, object]) -> HttpResponse:
    return json_file("personal-data.json", data)
