import time

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from foundation.access import audit, second_factor
from foundation.access.forms import SignInForm
from foundation.access.models import User
from foundation.access.people_forms import CodeForm
from foundation.access.views.forms import form_page, posted, refusal_in

_HALF_WAY = "password_was_right"
_SECONDS_FOR_THE_CODE = 600


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user)
    audit.record_for_account(user, user, "account.signed_in")


class SignIn(LoginView):
    form_class = SignInForm  # type: ignore[assignment]
    template_name = "access/sign_in.html"
    redirect_authenticated_user = True

    def form_valid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        assert form.user
        if not form.user.has_second_factor:
            sign_in(self.request, form.user)
            return redirect(self.get_success_url())
        self.request.session.cycle_key()
        self.request.session[_HALF_WAY] = {
            "user": form.user.pk,
            "proof": form.user.get_session_auth_hash(),
            "until": time.time() + _SECONDS_FOR_THE_CODE,
            "next": self.get_success_url(),
        }
        return redirect("access:second_step")

    def form_invalid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 422
        return self.render_to_response(self.get_context_data(form=form), status=status)


@never_cache
def second_step(request: HttpRequest) -> HttpResponse:
    user = _half_signed_in(request)
    if user is None:
        return redirect("access:sign_in")
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusal_in(form, "code"):
            second_factor.use_code(user, form.cleaned_data["code"])
            destination = request.session.pop(_HALF_WAY)["next"]
            sign_in(request, user)
            if user.recovery_codes.count() < 3:
                messages.warning(request, _("You have few recovery codes left. Make new ones."))
            return redirect(destination)
    return form_page(
        request,
        form,
        title=_("Enter your code"),
        button=_("Sign in"),
        back_url="",
        note=_("Lost your phone and your recovery codes? Ask an owner of your organisation."),
    )


def _half_signed_in(request: HttpRequest) -> User | None:
    """Whoever has just given a password that is still their password."""
    state = request.session.get(_HALF_WAY)
    if not state or state["until"] < time.time():
        return None
    user = User.objects.filter(pk=state["user"], is_active=True).first()
    if user and constant_time_compare(state["proof"], user.get_session_auth_hash()):
        return user
    return None
