"""The made-up town that `cmas demo` shows."""

from django.db import transaction

from foundation.access.actions import create_organisation
from foundation.access.models import Organisation, User

EMAIL = "organiser@larkhaven.example"
PASSWORD = "larkhaven-demo"
TOWN = "Larkhaven"


def account_exists() -> bool:
    return User.objects.filter(email=EMAIL).exists()


def fill() -> list[str]:
    """Add whatever is missing, and return lines that say what to try."""
    from elections import demo as election_examples  # A real site never loads these.

    organiser, town = _town()
    return election_examples.fill(town, organiser)


@transaction.atomic
def _town() -> tuple[User, Organisation]:
    organiser, _ = User.objects.get_or_create(email=EMAIL, defaults={"name": "Demo organiser"})
    if not organiser.check_password(PASSWORD):
        organiser.set_password(PASSWORD)
        organiser.save()
    town = Organisation.objects.order_by("pk").first() or create_organisation(
        organiser, name=TOWN, timezone="Europe/Dublin", currency="EUR"
    )
    return organiser, town
