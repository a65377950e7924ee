"""The one way into an occupant's pages."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from comfort import passes
from comfort.actions import joining
from comfort.models import Building, Occupant, Zone
from comfort.models.occupants import new_secret
from foundation.access.guards import View
from foundation.access.throttle import address_of


@dataclass
class Visit:
    request: HttpRequest
    building: Building
    occupant: Occupant | None
    secret: str
    """What the browser's cookie holds after this answer."""

    def zone(self, key: str) -> Zone:
        return get_object_or_404(self.building.zones, key=key)

    def enter(self, zone: Zone) -> Occupant:
        request = self.request
        browser = request.headers.get("User-Agent", "")
        user = passes.account_of(request)
        return joining.enter(zone, self.secret, user, address_of(request), browser)

    def page(self, name: str, status: int = 200, **context: object) -> HttpResponse:
        shared = {
            "building": self.building,
            "organisation": self.building.organisation,
            "occupant": self.occupant,
            "unit": (self.occupant or self.building).unit,
        }
        template = f"comfort/occupants/{name}.html"
        return render(self.request, template, shared | context, status=status)

    def go_to(self, name: str, *args: str) -> HttpResponse:
        return redirect(f"comfort:{name}", self.building.key, *args)


def occupant_view(view: View) -> View:
    """Call it as `view(request, visit, ...)`, in the building's time zone. Open to anybody."""

    @never_cache
    @wraps(view)
    def visited(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        building = get_object_or_404(Building.objects.select_related("organisation"), key=key)
        if occupant := passes.holder(request, building):
            joining.note_visit(occupant)
        secret = occupant.secret if occupant else passes.unused_secret(request, building)
        visit = Visit(request, building, occupant, secret)
        with timezone.override(building.clock):
            response = view(request, visit, **kwargs)
        passes.hand_over(response, building, visit.secret)
        return response

    return visited


def private_view(view: View) -> View:
    """An `occupant_view` that a profile kept in an account opens only while it is signed in.

    The cookie outlasts the session, so that two taps still do and still count as one person.
    """

    @occupant_view
    @wraps(view)
    def unlocked(request: HttpRequest, visit: Visit, **kwargs: Any) -> HttpResponseBase:
        if not (visit.occupant and visit.occupant.user_id) or passes.account_of(request):
            return view(request, visit, **kwargs)
        if "forget" in request.POST:
            visit.secret = new_secret()
            return visit.go_to("my_day")
        return visit.page("locked")

    return unlocked
