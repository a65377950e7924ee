"""The crossing needs no made-up data: its policies come with the package."""

from django.urls import reverse

from foundation.links import absolute


def lines() -> list[str]:
    return [f"To cross in front of a self-driving car: {absolute(reverse('driving:start'))}"]
