"""Round tables."""

from django.utils.translation import gettext, ngettext

from allocations.drawing.figures import round_table
from allocations.drawing.parts import Drawing, Entry, Group, Scene
from allocations.engine.kinds.seating import Seating


def draw(problem: Seating, scene: Scene) -> Drawing:
    table_of = {decision[0]: decision[1] for decision in scene.chosen}
    mine = table_of.get(scene.viewer or "")

    def seat(guest: str) -> Entry:
        is_viewer, table = guest == scene.viewer, table_of[guest]
        ask = None if is_viewer else scene.ask("without" if table == mine else "with", guest)
        return Entry(guest, "", ask, is_viewer, scene.is_changed(guest, table))

    groups = []
    for table, seats in problem.tables:
        guests = [seat(guest) for guest in problem.names if table_of[guest] == table]
        note = ngettext("%(taken)s of %(seats)s seat", "%(taken)s of %(seats)s seats", seats)
        groups.append(
            Group(
                scene.named(table),
                guests,
                note % {"taken": len(guests), "seats": seats},
                None if table == mine else scene.ask("table", table),
                is_yours=table == mine,
                figure=round_table(guests, seats),
            )
        )
    return Drawing(
        sorted(groups, key=lambda group: not group.is_yours),
        [gettext("Guest"), gettext("Table")],
        [[g, scene.named(table_of[g])] for g in sorted(problem.names, key=str.casefold)],
        gettext("Your table: %(table)s.") % {"table": scene.named(mine)} if mine else "",
        gettext("Choose a guest or a table to ask “why not?”"),
    )
