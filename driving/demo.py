"""The crossing needs no made-up data: its policies come with the package."""

from django.urls import reverse

from foundation.access.models import Organisation
from foundation.links import absolute


def examples(_organisation: Organisation) -> dict[str, str]:
    return {"Cross in front of a self-driving car": absolute(reverse("driving:start"))}
