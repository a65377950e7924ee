"""The crossing needs no made-up data: its policies come with the package."""

from django.urls import reverse

from foundation.links import absolute


def lines() -> list[str]:
    start = absolute(reverse("driving:start"))
    return [f"To cross in front of a self-driving car, and ask it why: {start}"]
