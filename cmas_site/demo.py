"""The made-up town that `cmas demo` shows."""

from django.conf import settings
from django.db import transaction

from foundation.access import second_factor
from foundation.access.actions import create_organisation
from foundation.access.models import Membership, Organisation, User
from foundation.access.permissions import Role

EMAIL = settings.DEMO_EMAIL
PASSWORD = "larkhaven-demo"
TOWN = "Larkhaven"


def account_exists() -> bool:
    return User.objects.filter(email=EMAIL).exists()


def fill() -> list[str]:
    """Add whatever is missing, and return lines that say what to try."""
    # A real site never loads these.
    from allocations import demo as plans
    from budgets import demo as budget_years
    from comfort import demo as offices
    from deliberation import demo as discussions
    from driving import demo as crossing
    from elections import demo as election_examples
    from elections.series import demo as series
    from lab import demo as lab_runs
    from negotiation import demo as mediations
    from studies import demo as studies

    organiser, town = _town()
    return [
        *election_examples.fill(town, organiser),
        "",
        *series.fill(town, organiser),
        "",
        *budget_years.fill(town, organiser),
        "",
        *discussions.fill(town, organiser),
        "",
        *studies.fill(town, organiser),
        "",
        *mediations.fill(town, organiser),
        "",
        *plans.fill(town, organiser),
        "",
        *offices.fill(town, organiser),
        "",
        *crossing.lines(),
        "",
        *lab_runs.fill(town, organiser),
    ]


@transaction.atomic
def _town() -> tuple[User, Organisation]:
    organiser, _ = User.objects.get_or_create(email=EMAIL, defaults={"name": "Demo organiser"})
    if not organiser.check_password(PASSWORD):
        organiser.set_password(PASSWORD)
        organiser.save()
    if organiser.has_second_factor:  # The printed password must always be enough.
        second_factor.turn_off(organiser, None)
        Organisation.objects.update(requires_second_factor=False)
    town = Organisation.objects.order_by("pk").first() or create_organisation(
        organiser, name=TOWN, timezone="Europe/Dublin", currency="EUR"
    )
    Membership.objects.update_or_create(
        user=organiser, organisation=town, defaults={"role": Role.OWNER}
    )
    return organiser, town
