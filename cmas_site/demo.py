"""The made-up town that `cmas demo` shows. A real site never loads this module."""

from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from allocations import demo as plans
from budgets import demo as budget_years
from comfort import demo as offices
from deliberation import demo as discussions
from driving import demo as crossing
from elections import demo as votes
from elections.series import demo as series
from foundation.access import second_factor
from foundation.access.actions import create_organisation
from foundation.access.models import Membership, Organisation, User
from foundation.access.permissions import Role
from foundation.links import absolute
from lab import demo as lab_runs
from negotiation import demo as mediations
from studies import demo as studies

EMAIL = settings.DEMO_EMAIL
PASSWORD = "larkhaven-demo"
TOWN = "Larkhaven"


def fill() -> None:
    """Add whatever is missing."""
    user, organisation = _set_up_town()
    apps = (votes, series, budget_years, discussions, studies, mediations, plans, offices, lab_runs)
    for app in apps:
        app.fill(organisation, user)


def town() -> Organisation:
    return Organisation.objects.earliest("pk")


def organiser() -> User:
    return User.objects.get(email=EMAIL)


def more_to_try(organisation: Organisation) -> dict[str, dict[str, str]]:
    """By heading, then by title, the address of each example that is still there."""
    groups = {
        "Around a vote": (budget_years, discussions, studies),
        "In a small group": (series, plans),
        "With a mediator": (mediations,),
        "With machines": (offices, crossing),
    }
    found = {
        heading: dict(link for app in apps for link in app.examples(organisation).items())
        for heading, apps in groups.items()
    }
    return {heading: links for heading, links in found.items() if links}


def greeting(folder: Path) -> list[str]:
    """What the command prints. Where to start comes last, so that it stays on the screen."""
    organisation = town()
    lines = [f"The CMAS demo is running at {absolute('/')}", ""]
    for vote in votes.open_votes(organisation):
        codes = votes.new_codes(vote, organiser(), 5 if vote.key == votes.OPEN_KEY else 2)
        lines.append(f"To vote in “{vote.title}”, enter one of these codes on the home page:")
        lines += [f"  {code}" for code in codes]
    for heading, links in more_to_try(organisation).items():
        lines += ["", heading, *(f"  {title}: {address}" for title, address in links.items())]
    return [
        *lines,
        "",
        f"Sign in as an organiser or researcher at {absolute(reverse('access:sign_in'))}",
        f"  Email:    {EMAIL}",
        f"  Password: {PASSWORD}",
        f"  The lab:  {absolute(reverse('lab:home', args=[organisation.slug]))}",
        "",
        f"New here? Start with the guide: {absolute(reverse('demo_guide'))}",
        "",
        f"The made-up data is in {folder}. Press Ctrl+C to stop.",
    ]


@transaction.atomic
def _set_up_town() -> tuple[User, Organisation]:
    user, _ = User.objects.get_or_create(email=EMAIL, defaults={"name": "Demo organiser"})
    if not user.check_password(PASSWORD):
        user.set_password(PASSWORD)
        user.save()
    if user.has_second_factor:  # The printed password must always be enough.
        second_factor.turn_off(user, None)
        Organisation.objects.update(requires_second_factor=False)
    organisation = Organisation.objects.order_by("pk").first() or create_organisation(
        user, name=TOWN, timezone="Europe/Dublin", currency="EUR"
    )
    Membership.objects.update_or_create(
        user=user, organisation=organisation, defaults={"role": Role.OWNER}
    )
    return user, organisation
