"""Reading a building's wishes for a day, so that no single change can be watched."""

from datetime import date
from typing import Any

import numpy as np
from django.utils import timezone

from comfort.engine import wishes
from comfort.models import Building
from comfort.tastes import Tastes
from foundation.privacy import SMALLEST_GROUP

EVERYONE = "everyone"


def gather(building: Building, day: date, earlier: dict[str, Any]) -> dict[str, Any]:
    """Each zone's wishes by its id, None where it follows `EVERYONE`'s.

    A group keeps its `earlier` entry until five of its people have joined or voted since.
    """
    now = timezone.now().timestamp()
    tastes = Tastes(building, building.occupants.all())
    people, (zone_of, _) = tastes.people(day), tastes.whereabouts(day)
    is_whole = tastes.standing >= 1
    last_voted = np.zeros(len(tastes.ids))
    np.maximum.at(last_voted, tastes.history.person, tastes.history.moment)

    gathered = {}
    for zone in (None, *building.zones.values_list("pk", flat=True)):
        key = EVERYONE if zone is None else str(zone)
        members = is_whole & (zone_of > 0 if zone is None else zone_of == zone)
        if old := earlier.get(key):
            changed = (last_voted > old["at"]) | (tastes.ids > old["newest"])
            if (members & changed).sum() < SMALLEST_GROUP:
                gathered[key] = old
                continue
        if zone is None:
            found: wishes.Wishes | None = wishes.of_everyone(people, tastes.stranger())
        else:
            found = wishes.of_zone(people, zone)
        gathered[key] = {
            "at": now,
            "newest": int(tastes.ids.max(initial=0)),
            "wishes": found.to_json() if found else None,
        }
    return gathered
