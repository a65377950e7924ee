"""Two taps: what somebody would like, and whether they are content."""

from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from comfort.actions import feedback, joining, profiles
from comfort.models import Vote, Zone
from comfort.views.occupants.visits import Visit, occupant_view

PREFERENCES = {str(preference.value): preference for preference in Vote.Preference}


@occupant_view
@require_safe
def choose_zone(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.occupant and visit.occupant.zone and "all" not in request.GET:
        return visit.go_to("zone", visit.occupant.zone.key)
    return visit.page("zones", here="now", zones=visit.building.zones.all())


@occupant_view
def first_tap(request: HttpRequest, visit: Visit, zone: str) -> HttpResponse:
    place, status = visit.zone(zone), 200
    if (preference := PREFERENCES.get(request.POST.get("preference", ""))) is not None:
        try:
            with transaction.atomic():
                feedback.give(visit.enter(place), place, preference)
            return visit.go_to("content", zone)
        except joining.TooManyPassesError as error:
            messages.error(request, error.render(_))
            status = 429
    elif request.method == "POST":
        messages.error(request, _("Choose warmer, no change or cooler."))
        status = 422
    return visit.page("zone", status, here="now", zone=place)


@occupant_view
def second_tap(request: HttpRequest, visit: Visit, zone: str) -> HttpResponse:
    place = visit.zone(zone)
    vote = _recent_vote(visit, place)
    if vote is None:
        return visit.go_to("zone", zone)
    if (answer := request.POST.get("content")) in ("yes", "no"):
        feedback.say_whether_content(vote, answer == "yes")
        messages.success(request, _("Thank you. Your answer is saved."))
        return visit.go_to("zone_day", zone)
    return visit.page("content", here="now", zone=place, vote=vote)


@occupant_view
@require_POST
def move(request: HttpRequest, visit: Visit, zone: str) -> HttpResponse:
    place = visit.zone(zone)
    if visit.occupant is None or visit.occupant.arrives is None:
        return visit.go_to("profile")
    with transaction.atomic():
        profiles.move(visit.enter(place), place)
    messages.success(request, _("%(zone)s is now your usual zone.") % {"zone": place.name})
    return visit.go_to("my_day")


def _recent_vote(visit: Visit, zone: Zone) -> Vote | None:
    """Not just this hour's, since the hour can end between the taps."""
    if visit.occupant is None:
        return None
    since = timezone.now() - timedelta(hours=1)
    return visit.occupant.votes.filter(zone=zone, at__gt=since).order_by("at").last()
