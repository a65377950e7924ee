"""Pages reached by a mailed link. Opening one changes nothing: its button does."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from foundation.access import password_reset, people
from foundation.access.models import User
from foundation.access.people_forms import NewcomerForm, ResetForm
from foundation.access.permissions import DESCRIPTIONS, Role
from foundation.access.views.forms import (
    ask_for_address,
    form_page,
    link_is_spent,
    posted,
    refusal_in,
    refusal_shown,
    status_of,
)
from foundation.access.views.signing_in import sign_in


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    offer = people.invitation_for(token)
    if offer is None:
        return link_is_spent(request, _("Ask the person who invited you for a new one."))
    account = User.objects.filter(email=offer.email).first()
    form = None if account else NewcomerForm(User(email=offer.email), posted(request))
    if form and form.is_valid():
        with refusal_in(form):
            name, password = form.cleaned_data["name"], form.cleaned_data["password"]
            sign_in(request, people.accept_as_newcomer(offer, name, password))
            return redirect(offer.organisation)
    if account and account == request.user and request.method == "POST":
        with refusal_shown(request):
            people.accept(offer, account)
            return redirect(offer.organisation)
    context = {
        "organisation": offer.organisation,
        "invitation": offer,
        "description": DESCRIPTIONS[Role(offer.role)],
        "form": form,
        "is_invited": account == request.user,
    }
    status = status_of(form) if form else 200
    return render(request, "access/invitation.html", context, status=status)


@never_cache
def forgot_password(request: HttpRequest) -> HttpResponse:
    return ask_for_address(
        request,
        password_reset.ask,
        title=_("Get a new password"),
        lead=_("We will email you a link to choose a new one."),
        sent=_("If this address has an account, we are sending it a link that works for an hour."),
        without_mail=_("Ask the person who runs this site to set a new password for you."),
    )


@never_cache
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = password_reset.account_for(user_id, token)
    if user:
        form = ResetForm(user, posted(request))
        if not form.is_valid():
            title, button = _("Choose a new password"), _("Save password")
            return form_page(request, form, title=title, button=button, back_url="")
        if password_reset.reset(user, form.cleaned_data["password"]):
            messages.success(request, _("Your password is changed. Sign in with the new one."))
            return redirect("access:sign_in")
    return link_is_spent(request, _("You can ask for a new one on the sign-in page."))
