"""What is held about an occupant, and how it goes.

An owner can ask by anybody's address. So an address opens the way to nothing but itself, and
erasing by it leaves the answers: taking them out would show them, in the figures that changed.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext, gettext_lazy

from comfort.forms.profile import AIR, PART_NAMES, SCHEDULE_NAMES
from comfort.models import Occupant, Vote
from foundation import personal_data
from foundation.access.models import Organisation


def register() -> None:
    title = gettext_lazy("Addresses given for comfort in a building")
    note = gettext_lazy(
        "Comfort answers stay, with no name. Erase them under “Privacy” in the building's pages."
    )
    personal_data.register("comfort", personal_data.Holding(title, _export, _erase, _sweep, note))


def record_of(occupant: Occupant) -> dict[str, object]:
    """For the occupant alone."""
    air, clock = dict(AIR), occupant.building.clock
    return {
        gettext("Building"): occupant.building.name,
        gettext("Account"): occupant.user.email if occupant.user else None,
        gettext("Email address"): occupant.email,
        gettext("Unit"): occupant.get_unit_display(),
        gettext("Usual zone"): occupant.zone.name if occupant.zone else None,
        gettext("Usual days"): [WEEKDAYS[day] for day in occupant.days],
        gettext("Usual hours"): [occupant.arrives, occupant.leaves],
        gettext("Temperatures, in °C"): {
            str(PART_NAMES[part]): value for part, value in occupant.temperatures.items()
        },
        gettext("Fresh air"): {
            str(PART_NAMES[part]): air[level] for part, level in occupant.ventilation.items()
        },
        gettext("Days, the best first"): [
            SCHEDULE_NAMES.get(name, name) for name in occupant.ranking
        ],
        gettext("May be asked, times a week"): occupant.asks_a_week,
        gettext("Asked"): [ask.at.astimezone(clock) for ask in occupant.asks.order_by("at")],
        gettext("Has priority"): occupant.has_priority,
        gettext("Counts in full"): occupant.weight == 1,
        gettext("Last seen"): occupant.seen_on,
        gettext("Answers"): [
            {
                gettext("When"): vote.at.astimezone(clock),
                gettext("Zone"): vote.zone.name,
                gettext("Would like"): vote.get_preference_display(),
                gettext("Content"): vote.content,
            }
            for vote in occupant.votes.select_related("zone").order_by("at")
        ],
    }


def _everyone(organisation: Organisation) -> QuerySet[Occupant]:
    return Occupant.objects.filter(building__organisation=organisation)


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    known = _everyone(organisation).filter(Q(email=email) & ~Q(email="") | Q(user__email=email))
    for name in sorted(set(known.values_list("building__name", flat=True))):
        yield {gettext("Building"): name, gettext("Email address"): email}


def _erase(organisation: Organisation, email: str) -> None:
    _everyone(organisation).filter(email=email).update(email="", email_is_confirmed=False)
    _everyone(organisation).filter(user__email=email).update(user=None)


def _sweep(organisation: Organisation, before: datetime) -> int:
    """Says how many people went, and not their votes, which would tell how often one answered."""
    everyone = _everyone(organisation)
    everyone.filter(user__is_erased=True).update(user=None, email="", email_is_confirmed=False)
    Vote.objects.filter(zone__building__organisation=organisation, hour__lt=before).delete()
    gone = everyone.filter(seen_on__lt=before.date(), votes=None).delete()[1]
    return gone.get(Occupant._meta.label, 0)
