"""A person's private link."""

from django.urls import reverse

from allocations.models import Person
from foundation.access.passes import Passes, link_to

PASSES = Passes("plan")


def link_of(person: Person) -> str:
    return link_to(reverse("allocations:join", args=[person.allocation.key]), PASSES.code(person))
