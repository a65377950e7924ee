"""Finding the building that a URL names, for its managers."""

from operator import attrgetter

from django.urls import reverse

from comfort.models import Building
from foundation.access.permissions import Permission
from foundation.access.place_guards import by_key, organisers_of


def page_of(building: Building, name: str = "overview", *more: object) -> str:
    return reverse(f"comfort:{name}", args=[building.organisation.slug, building.key, *more])


manager_view = organisers_of(
    by_key(Building), page_of, Permission.MANAGE_BUILDINGS, attrgetter("clock")
)
