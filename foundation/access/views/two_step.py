"""A person's own second factor."""

import textwrap
from urllib.parse import urlsplit

import pyotp
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from foundation.access import second_factor
from foundation.access.guards import StaffRequest
from foundation.access.people_forms import PasswordAndCodeForm, TurnOnForm
from foundation.access.recovery_offers import Offer, accept
from foundation.access.views.forms import posted, refusal_in, refusal_shown, status_of

_NEW_KEY = "new_totp_key"


@never_cache
@login_required
def two_step(request: StaffRequest) -> HttpResponse:
    if "offer" in request.POST:
        return _accept(request)
    return _change(request) if request.user.has_second_factor else _turn_on(request)


def _turn_on(request: StaffRequest) -> HttpResponse:
    import segno

    user = request.user
    key = request.session.setdefault(_NEW_KEY, pyotp.random_base32())
    form = TurnOnForm(request, user, posted(request), key)
    if form.is_valid():
        return _show(request, Offer.to(user, key, form.cleaned_data["code"]))
    issuer = f"CMAS {urlsplit(settings.SITE_URL).hostname}".replace(":", " ")
    uri = pyotp.TOTP(key).provisioning_uri(user.email, issuer_name=issuer)
    context = {
        "form": form,
        "key": " ".join(textwrap.wrap(key, 4)),
        "uri": uri,
        "picture": segno.make_qr(uri).svg_inline(omitsize=True, light="#fff"),
        "required_by": user.memberships.filter(organisation__requires_second_factor=True).first(),
    }
    return render(request, "access/two_step_off.html", context, status=status_of(form))


def _change(request: StaffRequest) -> HttpResponse:
    user = request.user
    form = PasswordAndCodeForm(request, user, posted(request))
    if form.is_valid():
        with refusal_in(form, "code"):
            second_factor.use_code(user, form.cleaned_data["code"])
            if "turn_off" not in request.POST:
                return _show(request, Offer.to(user))
            second_factor.turn_off(user, user)
            update_session_auth_hash(request, user)
            messages.success(request, _("Two-step sign-in is off."))
            return redirect("access:account")
    context = {"form": form, "codes_left": user.recovery_codes.count()}
    return render(request, "access/two_step_on.html", context, status=status_of(form))


def _show(request: StaffRequest, offer: Offer) -> HttpResponse:
    signed = offer.sign(request.user, request.session.session_key)
    return render(request, "access/recovery_codes.html", {"offer": offer, "signed": signed})


def _accept(request: StaffRequest) -> HttpResponse:
    was_on = request.user.has_second_factor
    with refusal_shown(request):
        accept(request.user, request.session.session_key, request.POST["offer"])
        if not was_on:
            request.session.pop(_NEW_KEY, None)
            update_session_auth_hash(request, request.user)
        messages.success(request, _("Two-step sign-in is on, with the codes that you have kept."))
        return redirect("access:organisations")
    return redirect(request.path)
