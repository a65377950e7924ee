"""How somebody feels now. No audit entry: managers read that log."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from comfort.models import Building, Occupant, Vote, Zone


def slot_of(building: Building, moment: datetime) -> datetime:
    """The start of the hour on the building's clock, which need not be one on UTC's."""
    local = moment.astimezone(building.clock)
    return local.replace(minute=0, second=0, microsecond=0).astimezone(UTC)


@transaction.atomic
def give(
    occupant: Occupant,
    zone: Zone,
    preference: int,
    content: bool | None = None,
    at: datetime | None = None,
) -> Vote:
    """It takes the place of their earlier vote in that hour, in whichever zone that was."""
    if zone.building_id != occupant.building_id:
        raise ValueError("The zone is in another building.")
    at = at or timezone.now()
    answer = {"zone": zone, "at": at, "preference": Vote.Preference(preference), "content": content}
    return occupant.votes.update_or_create(hour=slot_of(zone.building, at), defaults=answer)[0]


def say_whether_content(vote: Vote, content: bool) -> None:
    Vote.objects.filter(pk=vote.pk).update(content=content)
