"""A packed store, and what is left outside it."""

from django.utils.translation import gettext

from allocations.drawing.figures import store
from allocations.drawing.parts import Drawing, Entry, Group, Scene, exact, percent, shown
from allocations.engine.kinds.knapsack import Item, Knapsack


def draw(problem: Knapsack, scene: Scene) -> Drawing:
    def entry(item: Item) -> Entry:
        is_yours = item.agent == scene.viewer
        note = gettext("%(owner)s, size %(size)s") % {"owner": item.agent, "size": shown(item.size)}
        ask = scene.ask("item", item.item) if is_yours and item[:2] not in scene.chosen else None
        return Entry(item.item, note, ask, is_yours, scene.is_changed(item.agent, item.item))

    items = sorted(problem.items, key=lambda item: item.agent != scene.viewer)
    packed = [item for item in items if item[:2] in scene.chosen]
    inside = [entry(item) for item in packed]
    outside = [entry(item) for item in items if item[:2] not in scene.chosen]
    used = sum(item.size for item in packed)
    room = gettext("Room used: %(used)s of %(all)s")
    counts = {
        "packed": sum(entry.is_yours for entry in inside),
        "all": sum(item.agent == scene.viewer for item in items),
    }
    yes, no = gettext("Goes in"), gettext("Left out")
    areas = [(entry, float(item.size)) for entry, item in zip(inside, packed, strict=True)]
    return Drawing(
        [
            Group(
                yes,
                inside,
                room % {"used": shown(used), "all": shown(problem.capacity)},
                percent_full=percent(used, problem.capacity),
            ),
            Group(no, outside, "" if outside else gettext("Nothing")),
        ],
        [gettext("Item"), gettext("Person"), gettext("Size"), gettext("Decision")],
        [[i.item, i.agent, exact(i.size), yes if i[:2] in scene.chosen else no] for i in items],
        gettext("Your items that go in: %(packed)s of %(all)s.") % counts if scene.viewer else "",
        gettext("Choose an item of yours that is left out to ask “why not?”")
        if counts["packed"] < counts["all"]
        else "",
        store(areas, float(problem.capacity)),
    )
