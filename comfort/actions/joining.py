"""Who counts as a person, where nobody has to prove who they are.

Clearing cookies makes a new pass, and to a server that looks just like a colleague with the same
phone on the same network. So a few such passes count in full. The rest share less than one
person's weight until they come back on another day, which a cleared cookie never does.
"""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from comfort.models import Building, Occupant, Zone
from comfort.models.occupants import new_secret
from foundation.access.models import User
from foundation.access.throttle import Limit
from foundation.database import forget_history
from foundation.messages import InputError, _

NEW_PASSES = Limit("comfort-passes", attempts=200, window=timedelta(hours=1))
"""For one zone from one network."""
FULL_PASSES = Limit("comfort-look-alikes", attempts=3, window=timedelta(days=7))
"""For one zone from one network and one make of browser."""


class TooManyPassesError(InputError):
    pass


@transaction.atomic
def enter(zone: Zone, secret: str, user: User | None, network: str, browser: str) -> Occupant:
    """The holder of this secret, who is about to have a say in this zone. Made if need be."""
    building = zone.building
    occupant, is_made = building.occupants.get_or_create(
        secret=secret,
        defaults={"unit": building.unit, "is_new": True, "seen_on": _today(building)},
    )
    if is_made and not user and not NEW_PASSES.allow(f"{zone.pk} {network}"):
        raise TooManyPassesError(
            _("Too many new people have answered from this network. Try again in an hour.")
        )
    if user and occupant.user_id is None:
        occupant.user, occupant.is_new, occupant.weight = user, False, 1
        occupant.save(update_fields=["user", "is_new", "weight"])
    if _is_untried(occupant, zone) and not FULL_PASSES.allow(f"{zone.pk} {network} {browser}"):
        _doubt(occupant)
    return occupant


def note_visit(occupant: Occupant) -> None:
    today = _today(occupant.building)
    if occupant.seen_on < today:
        occupant.seen_on, occupant.is_new, occupant.weight = today, False, 1
        occupant.save(update_fields=["seen_on", "is_new", "weight"])


def renew_secret(occupant: Occupant) -> str:
    """Shuts out every other device, and the old private link."""
    occupant.secret, occupant.code_hash, occupant.code_expires_at = new_secret(), "", None
    occupant.save(update_fields=["secret", "code_hash", "code_expires_at"])
    return occupant.secret


@transaction.atomic
def erase(occupant: Occupant) -> None:
    occupant.delete()
    forget_history()


def _today(building: Building) -> date:
    return timezone.localdate(timezone=building.clock)


def _is_untried(occupant: Occupant, zone: Zone) -> bool:
    """Tried in each zone, or passes made at every poster could all move to one."""
    if not occupant.is_new or occupant.weight < 1 or occupant.zone_id == zone.pk:
        return False
    return not occupant.votes.filter(zone=zone).exists()


def _doubt(occupant: Occupant) -> None:
    everyone = occupant.building.occupants
    doubted = everyone.filter(weight__lt=1) | everyone.filter(pk=occupant.pk)
    occupant.weight = 1 / (doubted.count() + 1)
    doubted.update(weight=occupant.weight)
