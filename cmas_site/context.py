from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from foundation.access import menu
from foundation.pages.look import only_organisation


def site(request: HttpRequest) -> dict[str, object]:
    """What base.html needs. `organisation` is set behind a guard, and a view may pass its own."""
    membership = getattr(request, "membership", None)
    organisation = membership.organisation if membership else getattr(request, "organisation", None)
    return {
        "is_demo": settings.DEMO,
        "membership": membership,
        "menu": (lambda: menu.links_for(membership)) if membership else (),
        "may": dict.fromkeys(membership.permissions, True) if membership else {},
        "organisation": organisation,
        "only_organisation": SimpleLazyObject(only_organisation),
    }
