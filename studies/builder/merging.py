"""Two people's edits of one part, put together, and what differs between two designs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from studies.definition.faults import spell
from studies.definition.shapes import Place


@dataclass(frozen=True)
class Change:
    where: str
    old: Any
    new: Any
    """None on one side for a part that was added or removed."""

    @property
    def is_plain(self) -> bool:
        return not isinstance(self.old, dict) and not isinstance(self.new, dict)


def merge(base: Any, mine: Any, theirs: Any) -> tuple[Any, list[Change]]:
    """Where both changed the same thing, mine stands and the clash is returned."""
    clashes: list[tuple[Place, Any, Any]] = []
    merged = _merge(base, mine, theirs, (), clashes)
    return merged, [
        change
        for place, other, own in clashes
        for change in changes(other, own, spell(place, merged))
    ]


def _merge(
    base: Any, mine: Any, theirs: Any, place: Place, clashes: list[tuple[Place, Any, Any]]
) -> Any:
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    sides = (base, mine, theirs)
    if (
        all(isinstance(side, dict) for side in sides)
        and base.keys() == mine.keys() == theirs.keys()
    ):
        return {k: _merge(base[k], mine[k], theirs[k], (*place, k), clashes) for k in mine}
    old, own, other = map(_by_name, sides)
    if old is not None and own is not None and other is not None:
        leader, follower = (other, own) if list(own) == list(old) else (own, other)
        rows: list[Any] = []
        for name in leader | follower:
            row = _merge(old.get(name), own.get(name), other.get(name), (*place, name), clashes)
            rows += [] if row is None else [row]
        return rows
    clashes.append((place, theirs, mine))
    return mine


def _by_name(rows: Any) -> dict[str, Any] | None:
    if isinstance(rows, list) and all(isinstance(row, dict) and "name" in row for row in rows):
        found = {str(row["name"]): row for row in rows}
        return found if len(found) == len(rows) else None
    return None


def changes(old: Any, new: Any, where: str = "") -> Iterator[Change]:
    if old == new:
        return
    before, after = _by_name(old), _by_name(new)
    if before is not None and after is not None:
        was, now = [n for n in before if n in after], [n for n in after if n in before]
        if was != now:
            yield Change(where, ", ".join(was), ", ".join(now))
        old, new = before, after
    elif isinstance(old, list) and isinstance(new, list):
        if any(isinstance(row, dict) for row in old + new):
            old, new = dict(enumerate(old, 1)), dict(enumerate(new, 1))
        else:
            old, new = ", ".join(map(str, old)), ", ".join(map(str, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from changes(
                old.get(key), new.get(key), f"{where} › {key}" if where else str(key)
            )
    else:
        yield Change(where, old, new)
