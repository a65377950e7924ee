"""The API for sensors and control systems. docs/comfort-api.md is its contract."""

from collections.abc import Callable
from datetime import UTC, date, timedelta
from functools import wraps

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from comfort.actions import tokens
from comfort.models import Building, Token
from foundation.access.guards import View
from foundation.access.throttle import Limit

CALLS = Limit("comfort-api", attempts=600, window=timedelta(minutes=2))
MAX_BODY_BYTES = 1_000_000

type Answer = Callable[[HttpRequest, Building], JsonResponse]


def _failure(status: int, text: str, headers: dict[str, str] | None = None) -> JsonResponse:
    return JsonResponse({"error": text}, status=status, headers=headers)


def _with_token(method: str, is_enough: Callable[[Token], bool]) -> Callable[[Answer], View]:
    def decorate(view: Answer) -> View:
        @csrf_exempt
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, key: str) -> JsonResponse:
            scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
            token = tokens.use(key, secret.strip()) if scheme.lower() == "bearer" else None
            if token is None:
                text = "Send a token of this building as `Authorization: Bearer TOKEN`."
                return _failure(401, text, {"WWW-Authenticate": "Bearer"})
            if request.method != method:
                return _failure(405, f"Use {method}.", {"Allow": method})
            if not is_enough(token):
                return _failure(403, "This token was not made for this.")
            if not CALLS.allow(token.digest):
                text = "Too many calls. Send several readings in each."
                return _failure(429, text, {"Retry-After": str(CALLS.window.seconds)})
            return view(request, token.building)

        return guarded

    return decorate


@_with_token("GET", lambda _token: True)
def zones(request: HttpRequest, building: Building) -> JsonResponse:
    listed = building.zones.values("key", "name", "lowest", "highest")
    return JsonResponse({"unit": "C", "zones": list(listed)})


@_with_token("POST", lambda token: token.may_post)
def readings(request: HttpRequest, building: Building) -> JsonResponse:
    from comfort.actions.sensing import Refused, post_readings

    body = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        return _failure(413, f"The body has more than {MAX_BODY_BYTES} bytes.")
    try:
        return JsonResponse({"stored": post_readings(building, body)})
    except Refused as refusal:
        return _failure(422, str(refusal))


@_with_token("GET", lambda token: token.may_read)
def schedule(request: HttpRequest, building: Building) -> JsonResponse:
    from comfort import schedules

    day = timezone.localdate(timezone=building.clock)
    try:
        day = date.fromisoformat(request.GET.get("day", day.isoformat()))
    except ValueError:
        return _failure(422, "day: Write it as YYYY-MM-DD")
    slots = [
        {
            "zone": slot.zone.key,
            "name": slot.zone.name,
            "start": slot.start.astimezone(UTC),
            "end": slot.end.astimezone(UTC),
            "set_point": slot.set_point,
            "ventilation": slot.ventilation,
        }
        for slot in schedules.published(building, day)
    ]
    return JsonResponse({"day": day, "timezone": building.timezone, "unit": "C", "slots": slots})
