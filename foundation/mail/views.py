from datetime import timedelta
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from foundation import links, mail
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.throttle import Limit
from foundation.access.views.forms import refusal_shown
from foundation.mail import quiet
from foundation.mail.models import ShownMail
from foundation.mail.stopping import require_token, stop_page
from foundation.messages import InputError

TESTS = Limit("test-mail", attempts=20, window=timedelta(hours=1))


@requires(Permission.MANAGE_VOTERS)
def overview(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    """Whether mail works, a button to try it and, for the demo's organiser, what was written."""
    if request.method == "POST":
        with refusal_shown(request):
            _send_test(request.user.email)
            messages.success(request, _("A test is sent to %(to)s.") % {"to": request.user.email})
        return redirect("mail:overview", organisation.slug)
    reads_all = settings.DEMO and request.user.email == settings.DEMO_EMAIL
    context = {
        "is_set_up": mail.is_set_up(),
        "sender": settings.DEFAULT_FROM_EMAIL,
        "site_url": links.absolute("/"),
        "reads_all": reads_all,
        "shown": ShownMail.objects.all() if reads_all else [],
    }
    return render(request, "mail/overview.html", context)


@csrf_exempt
@never_cache
def stop(request: HttpRequest, org: str, kind: str, digest: str, token: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, slug=org)
    require_token(token, kind, organisation.pk, digest)
    leads = {
        quiet.Kind.SIGN_IN: _(
            "These are the links that confirm your address. If somebody else is asking for them, "
            "you can stop them for 30 days. Until you start them again here, you cannot sign in."
        ),
        quiet.Kind.DATA: _(
            "These are the links to your data. If somebody else is asking for them, you can stop "
            "them for 30 days."
        ),
        quiet.Kind.INVITATIONS: _(
            "These are invitations to take part. You can stop them for a year. Links that you "
            "already have will still work, and so will emails about a vote."
        ),
    }
    which = quiet.Kind(kind)
    choose = partial(quiet.choose, which, digest)
    is_wanted = not quiet.is_quiet(digest)
    return stop_page(request, is_wanted, choose, lead=leads[which], organisation=organisation)


def _send_test(to: str) -> None:
    if not TESTS.allow(to):
        raise InputError("You have sent many tests. Try again in an hour.")
    body = _("Email works. Links in messages from this site start like this one:\n\n%(link)s")
    mail.send(to, _("A test from your voting site"), body % {"link": links.absolute("/")})
