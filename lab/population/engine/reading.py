"""From a user's files to a census."""

from collections.abc import Mapping, Sequence
from statistics import median_low

import numpy as np

from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt
from lab.engine.model import Files
from lab.engine.tables import naming
from lab.population.engine import ages, census
from lab.population.engine.aligning import aligned
from lab.population.engine.census import AREA, Census, Counts, Unit
from lab.population.engine.files import Listed, read_files
from lab.population.engine.headings import is_age
from lab.population.engine.labels import OLDEST, Kind, Span, kinds_of, label_key, span_of, spans_of
from lab.population.engine.matching import Labels, match, match_areas
from lab.population.engine.rows import row_numbers
from lab.population.engine.totals import check_totals, sizes_from, with_estimates

MOST_ATTRIBUTES = 30
WHOLE_AREA = "Whole area"
_RANGES = (census.SIZE, census.CHILDREN, census.MOTHER_AGE)
_TYPES = (census.HOUSEHOLD_TYPE, census.FAMILY_TYPE)

type Places = dict[str, dict[str, int]]
"""For each attribute, the position of each label's key among its levels."""


def read_census(files: Files) -> Census:
    notes: list[Message] = []
    # In an order that does not depend on the files' names.
    listed = sorted(read_files(files, notes), key=lambda t: (sorted(t.labels), t.total))
    listed = aligned(listed, notes)
    of_people = [table for table in listed if table.unit is Unit.PEOPLE]
    if not of_people:
        raise InputError(
            _("No table counts people. Add one with the columns “neighbourhood” and “count”.")
        )
    first = _giving_sizes(of_people, notes)
    labels = _labels(listed, first, notes)
    places = {name: {key: n for n, key in enumerate(own)} for name, own in labels.items()}
    levels = {name: list(own.values()) for name, own in labels.items()}
    spans = _spans(listed, levels)
    coarsest_first = sorted(spans.keys() - set(_RANGES), key=lambda name: (len(spans[name]), name))
    _fill_gaps(coarsest_first, spans, levels)
    age_spans = {name: spans[name] for name in coarsest_first}
    tables = [_counts(table, places, age_spans) for table in listed]
    sizes = sizes_from(first, tables[listed.index(first)], len(levels[AREA]), notes)
    for own, table in zip(listed, tables, strict=True):
        check_totals(own, table, sizes)
    tables = [with_estimates(*pair, sizes, notes) for pair in zip(listed, tables, strict=True)]
    typed = {
        name for t in tables if t.unit is Unit.HOUSEHOLDS for name in _TYPES if name in t.columns
    }
    kinds = {name: _merge_types(name, tables, levels, notes) for name in sorted(typed)}
    return Census(
        levels={name: tuple(own) for name, own in levels.items()},
        names=_names(listed, levels[AREA], places[AREA]),
        sizes=sizes,
        tables=[ages.with_coarser_ages(table, age_spans) for table in tables],
        ages=coarsest_first,
        spans=spans,
        kinds=kinds,
        notes=notes,
    )


def _giving_sizes(tables: Sequence[Listed], notes: list[Message]) -> Listed:
    """The list of neighbourhoods or, without one, the table with the middle total."""
    lists = [table for table in tables if list(table.labels) == [AREA]]
    if len(lists) > 1:
        template = _("“%(one)s” and “%(other)s” both list the neighbourhoods. Keep only one.")
        raise InputError(template, one=excerpt(lists[0].file), other=excerpt(lists[1].file))
    if lists:
        return lists[0]
    template = _("No table lists the neighbourhoods alone, so their sizes come from “%(file)s”.")
    local = [table for table in tables if AREA in table.labels]
    if local:
        most = max(len(set(table.labels[AREA])) for table in local)
        tables = [table for table in local if len(set(table.labels[AREA])) == most]
    else:
        template = _(
            "No table of people has a column “neighbourhood”, so everybody lives in one area. "
            "Its size comes from “%(file)s”."
        )
    largest = max(table.total for table in tables)
    whole = [table for table in tables if table.total >= census.WHOLE * largest]
    whole = [table for table in whole if None not in table.counts] or whole
    middle = median_low(table.total for table in whole)
    first = next(table for table in whole if table.total == middle)
    notes.append(Message(template, {"file": excerpt(first.file)}))
    return first


def _labels(listed: Sequence[Listed], first: Listed, notes: list[Message]) -> dict[str, Labels]:
    names = sorted({name for table in listed for name in table.labels} - {AREA})
    if len(names) > MOST_ATTRIBUTES:
        raise InputError(_("The tables have more than %(most)s attributes."), most=MOST_ATTRIBUTES)
    local = [table for table in listed if AREA in table.labels]
    if AREA in first.labels:
        areas = match_areas(first, local, notes)
    elif local:
        template = _("This table has neighbourhoods, but no table says how many people each has.")
        raise local[0].refusal(None, template)
    else:
        areas = {"": WHOLE_AREA}
    having = {name: [table for table in listed if name in table.labels] for name in names}
    return {AREA: areas} | {name: match(name, having[name], notes) for name in names}


def _spans(listed: Sequence[Listed], levels: Mapping[str, list[str]]) -> dict[str, list[Span]]:
    spans: dict[str, list[Span]] = {}
    for table in listed:
        for name in sorted(table.labels.keys() - spans.keys() - {AREA}):
            is_aged = table.unit is Unit.PEOPLE and is_age(name)
            is_range = table.unit is not Unit.PEOPLE and name in _RANGES
            if is_range or (is_aged and any(map(span_of, levels[name]))):
                with naming(table.file):
                    spans[name] = spans_of(levels[name], name)
    return spans


def _fill_gaps(
    names: Sequence[str], spans: dict[str, list[Span]], levels: dict[str, list[str]]
) -> None:
    """Give everybody a level, also where one table's ages start at 15 and another's at 0."""
    low = min((spans[name][0][0] for name in names), default=0)
    high = max((spans[name][-1][1] for name in names), default=0)
    for name in names:
        for start, end in ages.gaps(spans[name], low, high):
            spans[name].append((start, end))
            levels[name].append(f"{start}+" if end == OLDEST else f"{start}-{end}")


def _counts(listed: Listed, places: Places, age_spans: Mapping[str, list[Span]]) -> Counts:
    columns = {}
    for name, labels in listed.labels.items():
        place = {label: places[name][label_key(label)] for label in set(labels)}
        columns[name] = np.array([place[label] for label in labels], np.int64)
    counts = np.array([count or 0 for count in listed.counts], float)
    numbers, firsts = row_numbers(list(columns.values()), len(counts))
    if len(repeats := np.flatnonzero(firsts[numbers] != np.arange(len(counts)))):
        row = int(repeats[0])
        template = _(
            "An earlier row also counts “%(labels)s”. Remove one, add them up, or fill in a "
            "column that tells them apart."
        )
        shown = ", ".join(excerpt(labels[row]) for labels in listed.labels.values())
        raise listed.refusal(row, template, labels=shown)
    low, high = ages.bounds(columns, age_spans)
    if len(clashes := np.flatnonzero((low > high) & (counts > 0))):
        raise listed.refusal(int(clashes[0]), _("The ages in this row contradict each other."))
    # Sorted, so that the order of a file's columns changes nothing.
    return Counts(listed.file, listed.unit, tuple(sorted(columns)), columns, counts)


def _merge_types(
    name: str, tables: Sequence[Counts], levels: dict[str, list[str]], notes: list[Message]
) -> list[frozenset[Kind]]:
    """Married and unmarried couples, for one, are the same kind of household here."""
    merged: dict[frozenset[Kind], list[str]] = {}
    for label in levels[name]:
        merged.setdefault(kinds_of(label), []).append(label)
    if unknown := merged.get(frozenset()):
        template = _(
            "No household is made of the type “%(labels)s”. The types are single, couple, "
            "single parent, with children and without children."
        )
        notes.append(Message(template, {"labels": ", ".join(map(excerpt, unknown[:8]))}))
    places = np.array([list(merged).index(kinds_of(label)) for label in levels[name]])
    for table in tables:
        if name in table.columns:
            table.columns[name][:] = places[table.columns[name]]
    levels[name] = [" or ".join(labels) for labels in merged.values()]
    return list(merged)


def _names(listed: Sequence[Listed], codes: list[str], places: dict[str, int]) -> tuple[str, ...]:
    names = list(codes)
    for table in listed:
        if table.names:
            for code, name in dict(zip(table.labels[AREA], table.names, strict=True)).items():
                names[places[label_key(code)]] = name or code
    return tuple(names)
