"""Where the links in emails lead. Each link is its own proof, and only a button acts on it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from budgets.actions import following, signing_in
from budgets.models import Citizen, Follower, Project
from foundation.access.views.forms import link_is_spent
from foundation.mail.stopping import require_token, stop_page

_FOLLOWERS = Follower.objects.select_related("project__process__organisation")


@csrf_exempt
@never_cache
def stop_mail(request: HttpRequest, number: int, token: str) -> HttpResponse:
    citizen = Citizen.objects.filter(pk=number).first()
    if citizen is None:
        return render(request, "budgets/delivery/unfollow.html")
    require_token(token, "citizen", citizen.pk, citizen.email)
    lead = _(
        "These are the emails about your proposals. Without them, look at a proposal’s page to "
        "learn what is decided. You will still get a sign-in link when you ask for one."
    )
    return stop_page(
        request,
        citizen.wants_mail,
        lambda is_wanted: signing_in.choose_mail(citizen, is_wanted=is_wanted),
        lead=lead,
        organisation=citizen.organisation,
    )


@never_cache
def confirm_following(request: HttpRequest, key: str) -> HttpResponse:
    follower = _FOLLOWERS.filter(key=key, project__in=Project.objects.seen_by_all()).first()
    if follower is None:
        return link_is_spent(request, _("Ask again on the project’s page."))
    project = follower.project
    if request.method == "POST":
        following.confirm(follower)
        messages.success(request, _("You follow this project. We will email you each update."))
        return redirect(project)
    context = {"follower": follower, "organisation": project.process.organisation}
    return render(request, "budgets/delivery/confirm.html", context)


@csrf_exempt
@never_cache
def unfollow(request: HttpRequest, key: str) -> HttpResponse:
    """A mail program posts here with no cookie, and follows no redirect (RFC 8058)."""
    context: dict[str, object] = {}
    if follower := _FOLLOWERS.filter(key=key).first():
        context["organisation"] = organisation = follower.project.process.organisation
        if request.method != "POST":
            followed = following.followed_by(organisation, follower.email)
            context |= {"follower": follower, "has_others": followed.count() > 1}
        elif "all" in request.POST:
            following.unfollow_all(organisation, follower.email)
        else:
            follower.delete()
    return render(request, "budgets/delivery/unfollow.html", context)
