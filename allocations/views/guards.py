"""Finding the allocation that a URL names, for its organiser or for one of its people."""

from django.urls import reverse

from allocations.models import Allocation
from allocations.passes import PASSES
from foundation.access.place_guards import by_key, organisers_of, people_of


def page_of(allocation: Allocation, name: str = "overview", *more: object) -> str:
    place = [allocation.organisation.slug, allocation.key, *more]
    return reverse(f"allocations:{name}", args=place)


organiser_view = organisers_of(by_key(Allocation), page_of)
person_view = people_of(Allocation, "people", PASSES, "allocations:join")
