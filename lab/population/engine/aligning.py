"""Tables that say one thing in two ways, or two things in one way, made to agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from foundation.messages import Message, _
from foundation.tables.text import excerpt
from lab.population.engine.census import AREA, GENDER, WHOLE, Unit
from lab.population.engine.files import Listed
from lab.population.engine.headings import is_age
from lab.population.engine.labels import is_female, label_key, span_of


def aligned(tables: Sequence[Listed], notes: list[Message]) -> list[Listed]:
    tables = [table for table in tables if not table.is_spare] + _spare_sizes(tables, notes)
    tables = [_with_known_topic(table, tables) for table in tables]
    return _with_ages_apart(_with_codes(_with_genders_alike(tables)), notes)


def _spare_sizes(tables: Sequence[Listed], notes: list[Message]) -> list[Listed]:
    """Without a list of neighbourhoods, a wide table's totals will do, if they count everybody."""
    local = [table for table in tables if table.unit is Unit.PEOPLE and AREA in table.labels]
    if not local or any(len(table.labels) == 1 and not table.is_spare for table in local):
        return []
    least = WHOLE * max(table.total for table in local)
    spares = [t for t in local if t.is_spare and None not in t.counts and t.total >= least]
    if not spares:
        return []
    chosen = max(spares, key=lambda table: (len(table.counts), bool(table.names), table.total))
    template = _("The neighbourhoods' sizes are the totals in “%(file)s”.")
    notes.append(Message(template, {"file": excerpt(chosen.file)}))
    return [chosen]


def _keys(table: Listed, name: str) -> frozenset[str]:
    return frozenset(map(label_key, set(table.labels[name])))


def _renamed(table: Listed, old: str, new: str) -> Listed:
    return replace(table, labels={new if n == old else n: own for n, own in table.labels.items()})


def _relabelled(table: Listed, name: str, labels: dict[str, str]) -> Listed:
    return replace(table, labels=table.labels | {name: [labels[own] for own in table.labels[name]]})


def _with_known_topic(table: Listed, tables: Sequence[Listed]) -> Listed:
    """Another table's heading for the same labels is a better name than the file's."""
    if not table.guessed:
        return table
    keys = _keys(table, table.guessed)
    names = {
        name
        for other in tables
        for name in other.labels.keys() - {other.guessed, *table.labels}
        if _keys(other, name) == keys
    }
    # Two questions may both be answered yes or no.
    return _renamed(table, table.guessed, *names) if len(names) == 1 and len(keys) > 2 else table


def _with_genders_alike(tables: Sequence[Listed]) -> list[Listed]:
    """“Women” is “female”, spelt as first met."""
    spelt: dict[object, str] = {}
    found = []
    for table in tables:
        own = {
            label: spelt.setdefault(label if (key := is_female(label)) is None else key, label)
            for label in dict.fromkeys(table.labels.get(GENDER, ()))
        }
        found.append(_relabelled(table, GENDER, own) if own else table)
    return found


def _with_codes(tables: Sequence[Listed]) -> list[Listed]:
    """A table may give a neighbourhood's name where another gives its code and name."""
    pairs = {pair for t in tables if t.names for pair in zip(t.labels[AREA], t.names, strict=True)}
    codes = {label_key(code) for code, _name in pairs}
    named = {(label_key(code), label_key(name)): code for code, name in sorted(pairs)}
    uses = Counter(name for _code, name in named)
    by_name = {
        name: code for (_key, name), code in named.items() if uses[name] == 1 and name not in codes
    }
    return [
        _relabelled(t, AREA, {own: by_name.get(label_key(own), own) for own in {*t.labels[AREA]}})
        if by_name and AREA in t.labels
        else t
        for t in tables
    ]


def _with_ages_apart(tables: list[Listed], notes: list[Message]) -> list[Listed]:
    """Under one heading, tables may have different ranges of age. Each set gets its own."""
    of_people = [n for n, table in enumerate(tables) if table.unit is Unit.PEOPLE]
    taken = {name for table in tables for name in table.labels}
    for name in sorted(filter(is_age, taken)):
        keys = {n: _keys(tables[n], name) for n in of_people if name in tables[n].labels}
        if not all(span_of(key) for own in keys.values() for key in own):
            continue
        sets: dict[frozenset[str], str] = {}
        for n in sorted(keys, key=lambda n: (-len(keys[n]), sorted(keys[n]))):
            new = next((new for whole, new in sets.items() if keys[n] <= whole), None)
            if new is None:
                new = f"{name}_in_{len(keys[n])}_ranges" if sets else name
                while sets and new in taken:
                    new += "_b"
                sets[keys[n]] = new
                taken.add(new)
            if new != name:
                template = _("“%(file)s” has its own ranges of age, called “%(name)s” here.")
                notes.append(Message(template, {"file": excerpt(tables[n].file), "name": new}))
                tables[n] = _renamed(tables[n], name, new)
    return tables
