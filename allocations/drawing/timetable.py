"""A timetable: times down the side, and places across the top."""

from collections import defaultdict
from decimal import Decimal

from django.utils.translation import gettext

from allocations.drawing.parts import Drawing, Entry, Group, Scene
from allocations.engine.kinds.scheduling import Scheduling, Slot


def draw(problem: Scheduling, scene: Scene) -> Drawing:
    groups = {slot: _group(problem, scene, slot) for slot in problem.slots}
    times: dict[str, str] = {}
    cells: dict[str, dict[str, Group]] = defaultdict(dict)
    rows: list[list[str | int | Decimal]] = []
    for slot, group in groups.items():
        time = times.setdefault(slot.time.casefold(), slot.time)
        cells[time][slot.place] = group
        people = [entry.text for entry in group.entries] or [gettext("Nobody")]
        rows += [
            [*map(scene.named, (slot.slot, slot.time, slot.place)), person] for person in people
        ]
    places = list(dict.fromkeys(slot.place for slot in problem.slots))
    # Otherwise two slots would share a cell, or a column would lack a heading.
    is_grid = all(places) and sum(map(len, cells.values())) == len(groups)
    mine = "; ".join(group.title for group in groups.values() if group.is_yours) or gettext("none")
    return Drawing(
        list(groups.values()),
        [gettext("Slot"), gettext("When"), gettext("Where"), gettext("Person")],
        rows,
        gettext("Your slots: %(slots)s.") % {"slots": mine} if scene.viewer else "",
        gettext("Choose a slot to ask why it is not yours, or your own name to ask why it is."),
        columns=[scene.named(place) for place in places],
        grid=[
            (scene.named(time), [row.get(p) for p in places])
            for time, row in cells.items()
            if is_grid
        ],
    )


def _group(problem: Scheduling, scene: Scene, slot: Slot) -> Group:
    people = [person for person in problem.names if (person, slot.slot) in scene.chosen]
    entries = [
        Entry(
            person,
            ask=scene.ask("not-slot", slot.slot) if person == scene.viewer else None,
            is_yours=person == scene.viewer,
            is_changed=scene.is_changed(person, slot.slot),
        )
        for person in people
    ]
    is_yours, free = scene.viewer in people, slot.most - len(people)
    note = gettext("Places free: %(free)s") % {"free": free} if free else ""
    return Group(
        scene.named(slot.slot),
        entries,
        note,
        None if is_yours else scene.ask("slot", slot.slot),
        is_yours,
    )
