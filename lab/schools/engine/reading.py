"""A city from a user's tables. Everything is sorted, so the order of rows changes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from foundation.messages import InputError, Message, _
from foundation.tables.table import is_total_label
from foundation.tables.text import excerpt, first_few
from lab.engine.model import Files
from lab.engine.tables import Columns, find, folded, require
from lab.schools.engine.city import TICKS, City, Neighbourhood, School

MOST_NODES = 6000
MOST_EDGES = 40_000
MOST_SCHOOLS = 1000
MOST_GROUPS = 8
MOST_PUPILS = 300_000
MOST_RANKINGS = 8_000_000
"""Kinds of pupils times schools, which sets the memory that a round needs."""
LONGEST_TIME = 100_000
_EMPTY = -1000.0
"""Outside the range of every column that may have empty cells."""

_NODE = ("node id", "neighbourhood", "neighborhood", "area", "zone")
_NAME = ("name", "label")
NODES = {
    "node": (*_NODE, "id"),
    "name": _NAME,
    "lon": ("longitude", "lng", "long"),
    "lat": ("latitude",),
    "tolerance": ("homophily",),
}
EDGES = {
    "source": ("from", "origin"),
    "target": ("to", "destination"),
    "time": ("minutes", "travel time", "duration"),
}
PUPILS = {"node": _NODE, "group": (), "count": ("pupils", "students", "children", "number")}
SCHOOLS = {"name": ("school", "school name"), "node": _NODE, "capacity": ("places", "seats")}


@dataclass(frozen=True)
class _Ids:
    """Every neighbourhood, and the table that lists them."""

    words: Sequence[str]
    table: Columns

    def of(self, table: Columns, column: str) -> list[int]:
        return table.places(column, self.words, self.table.file)


def read_city(files: Files) -> City:
    links = Columns(files, require(files, "edges", "network"), EDGES, most_rows=2 * MOST_EDGES)
    listing = find(files, "nodes", "neighbourhoods", "neighborhoods")
    nodes = Columns(files, listing, NODES, most_rows=MOST_NODES) if listing else None
    ids = _ids(nodes, links)
    edges = _edges(links, ids)
    people = Columns(
        files, require(files, "population", "pupils"), PUPILS, most_rows=MOST_NODES * MOST_GROUPS
    )
    groups, pupils = _pupils(people, ids)
    if nodes:
        places = _neighbourhoods(nodes, ids, pupils)
    else:
        places = [Neighbourhood(word, word, n) for word, n in zip(ids.words, pupils, strict=True)]
    table = Columns(files, require(files, "schools"), SCHOOLS, most_rows=MOST_SCHOOLS)
    schools = _schools(table, ids)
    notes = list(_notes(links, nodes, people, schools))
    city = City(places, edges, groups, [school for school in schools if school.capacity], notes)
    if (capacity := sum(school.capacity for school in city.schools)) < city.pupils:
        template = _("There are %(places)s places for %(pupils)s pupils. Every pupil needs one.")
        raise table.refusal(None, template, places=capacity, pupils=city.pupils)
    if city.kinds * len(city.schools) > MOST_RANKINGS:
        template = _(
            "With these neighbourhoods and groups there can be %(most)s schools at most. "
            "Join some neighbourhoods or groups."
        )
        raise InputError(template, most=MOST_RANKINGS // city.kinds)
    _check_connected(city, links)
    return city


def _notes(
    links: Columns, nodes: Columns | None, people: Columns, schools: Sequence[School]
) -> Iterator[Message]:
    if links.others and not links.has("time"):
        template = _(
            "Every link counts as one step, since %(file)s gives no “time”. "
            "These columns were not read: %(names)s."
        )
        yield Message(template, {"file": excerpt(links.file), "names": _listed(links.others)})
    if nodes and nodes.others and not nodes.has("lon"):
        template = _(
            "Links have no lengths, since %(file)s gives no “lon” and “lat”. "
            "These columns were not read: %(names)s."
        )
        yield Message(template, {"file": excerpt(nodes.file), "names": _listed(nodes.others)})
    if groups := _group_columns(people):
        template = _("These columns of %(file)s were read as groups of pupils: %(names)s.")
        yield Message(template, {"file": excerpt(people.file), "names": _listed(groups)})
    if shut := [school.name for school in schools if not school.capacity]:
        yield Message(
            _("Schools with no places were left out: %(names)s."), {"names": _listed(shut)}
        )


def _listed(names: Sequence[str]) -> str:
    return first_few(map(excerpt, names), MOST_GROUPS)


def _ids(nodes: Columns | None, links: Columns) -> _Ids:
    if nodes:
        nodes.drop_totals("node")
    words = nodes.ids("node") if nodes else links.words("source") + links.words("target")
    spellings = {folded(word): word for word in reversed(words)}
    if len(spellings) > MOST_NODES:
        template = _("There can be %(most)s neighbourhoods at most.")
        raise links.refusal(None, template, most=MOST_NODES)
    return _Ids([spellings[key] for key in sorted(spellings)], nodes or links)


def _edges(table: Columns, ids: _Ids) -> list[tuple[int, int, int]]:
    """A link may be listed in both directions."""
    is_timed = table.has("time")
    times = table.numbers("time", 1 / TICKS, LONGEST_TIME) if is_timed else [1.0] * len(table)
    ticks: dict[tuple[int, int], int] = {}
    ends = zip(ids.of(table, "source"), ids.of(table, "target"), times, strict=True)
    for row, (a, b, time) in enumerate(ends):
        these = round(time * TICKS)
        if a != b and ticks.setdefault((min(a, b), max(a, b)), these) != these:
            template = _("This link is listed earlier with another time. Give one for both ways.")
            raise table.refusal(row, template)
    if not 0 < len(ticks) <= MOST_EDGES:
        template = _("There must be from 1 to %(most)s links between different neighbourhoods.")
        raise table.refusal(None, template, most=MOST_EDGES)
    return [(a, b, time) for (a, b), time in sorted(ticks.items())]


def _group_columns(table: Columns) -> list[str]:
    """The headings of a table with a column for each group, and none for the other layout."""
    if table.has("group") or table.has("count"):
        return []
    others = [h for h in table.others if not is_total_label(h) and folded(h) not in _NAME]
    # A column of remarks has no numbers.
    groups = [h for h in others if any(cell[:1].isdigit() for cell in table.cells(h))]
    return groups if len(groups) > 1 else []


def _pupil_rows(table: Columns, ids: _Ids) -> Iterator[tuple[int, tuple[int, str, int]]]:
    """A row's number, with a node, a group and a count."""
    table.drop_totals("node")
    if groups := _group_columns(table):
        nodes = ids.of(table, "node")
        for group in groups:
            yield from enumerate(zip(nodes, repeat(group), table.counts(group)))
        return
    table.drop_totals("group")
    columns = ids.of(table, "node"), table.words("group"), table.counts("count")
    yield from enumerate(zip(*columns, strict=True))


def _pupils(table: Columns, ids: _Ids) -> tuple[list[str], list[list[int]]]:
    counts: dict[tuple[int, str], int] = {}
    for row, (node, group, count) in _pupil_rows(table, ids):
        if (node, group) in counts:
            template = _("“%(group)s” is listed twice for “%(node)s”. Add them up in one row.")
            raise table.refusal(row, template, group=excerpt(group), node=excerpt(ids.words[node]))
        counts[node, group] = count
    groups = sorted({group for (_node, group), count in counts.items() if count}, key=folded)
    if not 2 <= len(groups) <= MOST_GROUPS:
        template = _("Pupils must be in 2 to %(most)s groups. This table has %(found)s.")
        raise table.refusal(None, template, most=MOST_GROUPS, found=len(groups))
    if sum(counts.values()) > MOST_PUPILS:
        raise table.refusal(None, _("There can be %(most)s pupils at most."), most=MOST_PUPILS)
    nodes = range(len(ids.words))
    return groups, [[counts.get((node, group), 0) for group in groups] for node in nodes]


def _neighbourhoods(table: Columns, ids: _Ids, pupils: list[list[int]]) -> list[Neighbourhood]:
    names = table.words("name", may_be_empty=True) if table.has("name") else [""] * len(table)
    # Voters must be able to tell two links apart.
    uses = Counter(names)
    names = [
        f"{name} ({word})" if name and uses[name] > 1 else name or word
        for name, word in zip(names, table.words("node"), strict=True)
    ]
    tolerances = table.numbers("tolerance", 0, 1, empty=_EMPTY)
    positions = None
    if table.has("lon") or table.has("lat"):
        east, north = table.numbers("lon", -180, 180), table.numbers("lat", -90, 90)
        positions = list(zip(east, north, strict=True))
    return [
        Neighbourhood(
            ids.words[node],
            names[row],
            pupils[node],
            None if tolerances[row] == _EMPTY else tolerances[row],
            positions[row] if positions else None,
        )
        for node, row in sorted((node, row) for row, node in enumerate(ids.of(table, "node")))
    ]


def _schools(table: Columns, ids: _Ids) -> list[School]:
    table.drop_totals("name")
    rows = zip(table.words("name"), ids.of(table, "node"), table.counts("capacity"), strict=True)
    schools: dict[tuple[str, int], School] = {}
    for row, (name, node, capacity) in enumerate(rows):
        if (folded(name), node) in schools:
            template = _("“%(name)s” is listed twice. Remove one, or tell them apart.")
            raise table.refusal(row, template, name=excerpt(name))
        schools[folded(name), node] = School(name, node, capacity)
    return [schools[key] for key in sorted(schools)]


def _check_connected(city: City, table: Columns) -> None:
    import networkx as nx

    graph = nx.empty_graph(len(city.neighbourhoods))
    graph.add_edges_from(edge[:2] for edge in city.edges)
    parts = sorted(nx.connected_components(graph), key=len)
    if len(parts) > 1:
        template = _(
            "No route joins “%(one)s” to “%(other)s”. Add a link, so that every neighbourhood "
            "can be reached from every other."
        )
        one, other = (excerpt(city.neighbourhoods[min(parts[end])].id) for end in (0, -1))
        raise table.refusal(None, template, one=one, other=other)
