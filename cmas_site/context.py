from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    """What base.html needs. `organisation` is set behind a guard, and a view may pass its own."""
    membership = getattr(request, "membership", None)
    return {
        "is_demo": settings.DEMO,
        "membership": membership,
        "organisation": membership.organisation if membership else None,
    }
