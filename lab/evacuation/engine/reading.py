"""A room from a table of the things in it."""

from foundation.messages import _
from foundation.tables import plain_words
from foundation.tables.text import excerpt
from lab.engine.model import Files
from lab.engine.tables import Columns, as_csv, find, is_table, naming, require
from lab.evacuation.engine.room import Kind, Room, Thing, build_room

LONGEST_SIDE = 60
MOST_THINGS = 300
NAMES = ("room", "rooms", "plan", "floor plan")
SPELLINGS = {
    "kind": ["type", "thing", "what", "object"],
    "x": ["left"],
    "y": ["top"],
    "width": ["wide", "w"],
    "depth": ["deep", "d", "height", "length"],
}
KINDS = {kind.value: kind for kind in Kind} | {"door": Kind.EXIT, "column": Kind.PILLAR}


def example() -> Files:
    pillars = [(5, 1.5), (5, 5.5), (7, 3.5), (9, 1.5), (9, 5.5)]
    rows: list[tuple[str, float, float, float, float]] = [
        ("room", 0, 0, 12, 8),
        ("exit", 12, 3, 0, 2),
        *(("pillar", x, y, 1, 1) for x, y in pillars),
    ]
    return {"room.csv": as_csv(list(SPELLINGS), rows)}


def read_room(files: Files) -> Room:
    table = Columns(files, _file(files), SPELLINGS, most_rows=MOST_THINGS)
    things = _things(table)
    rooms = [row for row, thing in enumerate(things) if thing.kind is Kind.ROOM]
    if len(rooms) != 1:
        template = _("Exactly one row must be of the kind “room”, with its width and depth.")
        raise table.refusal(rooms[1] if rooms else None, template)
    room = things[rooms[0]]
    if room.x or room.y or min(room.width, room.depth) < 1:
        template = _("The room must be at x = 0 and y = 0, and at least 1 m wide and deep.")
        raise table.refusal(rooms[0], template)
    if not any(thing.kind is Kind.EXIT for thing in things):
        raise table.refusal(None, _("The room has no way out. Add a row of the kind “exit”."))
    for row, thing in enumerate(things):
        if (
            round(max(thing.x + thing.width - room.width, thing.y + thing.depth - room.depth), 6)
            > 0
        ):
            template = _(
                "This reaches outside the room, which is %(width)s m wide and %(depth)s m deep. "
                "x and y are those of its top left corner."
            )
            raise table.refusal(row, template, width=f"{room.width:g}", depth=f"{room.depth:g}")
        if thing.kind is Kind.PILLAR and min(thing.width, thing.depth) < 0.01:
            raise table.refusal(row, _("A pillar needs a width and a depth."))
    with naming(table.file):
        return build_room(room.width, room.depth, things)


def _file(files: Files) -> str:
    """A lone table is the room, whatever it is called."""
    tables = [file for file in files if is_table(file)]
    return tables[0] if len(tables) == 1 else find(files, "room") or require(files, *NAMES)


def _things(table: Columns) -> list[Thing]:
    kinds = []
    for row, word in enumerate(table.words("kind")):
        if plain_words(word) not in KINDS:
            template = _("“%(text)s” is not a kind of thing. Choose from %(kinds)s.")
            raise table.refusal(row, template, text=excerpt(word), kinds=", ".join(Kind))
        kinds.append(KINDS[plain_words(word)])
    # Only the room may leave out its place. Anything else would land in the corner unnoticed.
    for name in ("x", "y"):
        for row, cell in enumerate(table.cells(name)):
            if not cell and kinds[row] is not Kind.ROOM:
                raise table.missing(row, name)
    xs, ys = (table.numbers(name, 0, LONGEST_SIDE, empty=0) for name in ("x", "y"))
    widths, depths = (table.numbers(name, 0, LONGEST_SIDE) for name in ("width", "depth"))
    return [Thing(*row) for row in zip(kinds, xs, ys, widths, depths, strict=True)]
