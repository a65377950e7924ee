"""A population's figures, its report as JSON, and its tables to download."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from foundation.messages import Message, _
from foundation.tables.writing import Cell
from lab.engine.model import Outcome, Sheet
from lab.population.engine.census import AREA, GENDER, Census, Unit
from lab.population.engine.fit_report import Disagreement, Fit, disagreements, fits
from lab.population.engine.fitting import Tick
from lab.population.engine.labels import Kind
from lab.population.engine.people import Attribute, Ints
from lab.population.engine.synthesis import Population

MOST_SHOWN, MOST_BARS, WORST_CELLS, SAMPLE = 100, 24, 5, 6
_KINDS = ("single", "couple", "couple with children", "single parent")


def outcome_of(census: Census, population: Population, tick: Tick) -> Outcome:
    report = list(fits(census, population, tick))
    report.sort(key=lambda fit: (not fit.is_fitted, not fit.table.is_local))
    scaled = sorted(disagreements(census, report), key=lambda one: -abs(one.published - one.used))
    people, households = population.people, population.households
    local = [fit for fit in report if fit.is_fitted and fit.table.is_local and fit.is_whole]
    regional = [fit for fit in report if fit.is_fitted and not fit.table.is_local]

    def links(fit: Fit) -> tuple[int, float]:
        margins = (census.counting(Unit.PEOPLE, AREA, name) for name in fit.table.columns)
        return sum(map(bool, margins)), fit.error

    figures = {
        "margin_error": _worst(local),
        "age_error": _worst(f for f in local if set(f.table.published) & set(census.ages)),
        "joint_error": max(regional, key=links).error if regional else None,
        "region_error": _worst(regional),
        "household_error": _worst(f for f in report if f.table.unit is Unit.HOUSEHOLDS),
        "people": len(people),
        "households": len(households.sizes),
        "household_size": len(people) / len(households.sizes),
        "totals_reconciled": len(scaled),
    }
    detail = {
        "notes": [asdict(note) for note in population.notes],
        "order": list(people.attributes),
        "fits": [_described(census, fit) for fit in report],
        "reconciled": [
            asdict(one) | {"area": census.names[one.area]} for one in scaled[:MOST_SHOWN]
        ],
        "reconciled_count": len(scaled),
        "areas": _areas(population),
        "area_count": len(census.names),
        "kinds": np.bincount(households.kinds, minlength=len(Kind)).tolist(),
        "sample": _sample(population),
    }
    sheets = _sheets(census, population, report, scaled)
    notes = [*_scaling_notes(census, scaled), *population.notes]
    return Outcome(figures, detail=detail, sheets=sheets, notes=notes)


def _scaling_notes(census: Census, scaled: Sequence[Disagreement]) -> Iterator[Message]:
    template = _(
        "The totals of “%(file)s” were scaled to the neighbourhoods' sizes. The furthest off was "
        "%(area)s, with %(published).0f for %(used).0f."
    )
    furthest = {one.file: one for one in reversed(scaled)}
    for _file, one in sorted(furthest.items()):
        yield Message(template, asdict(one) | {"area": census.names[one.area]})


def _worst(report: Iterable[Fit]) -> float | None:
    return max((fit.error for fit in report), default=None)


def _label(census: Census, fit: Fit, cell: int) -> str:
    shown = {**census.levels, AREA: census.names}
    names = sorted(fit.cells, key=lambda name: name != AREA)
    return ", ".join(shown[name][fit.cells[name][cell]] for name in names)


def _described(census: Census, fit: Fit) -> dict[str, Any]:
    # The attribute that the fewest tables have is what this one is about.
    topic = min(
        fit.cells,
        key=lambda name: (
            name == AREA,
            len(census.levels[name]) > MOST_BARS,
            sum(name in table.published for table in census.tables),
        ),
    )
    levels = census.names if topic == AREA else census.levels[topic]
    wanted, made = (np.bincount(fit.cells[topic], n, len(levels)) for n in (fit.wanted, fit.made))
    off = np.abs(fit.made - fit.wanted)
    return {
        "file": fit.table.file,
        "unit": fit.table.unit.value,
        "is_local": fit.table.is_local,
        "is_fitted": fit.is_fitted,
        "is_whole": fit.is_whole,
        "error": fit.error,
        "published_error": fit.published_error,
        "topic": topic,
        "bars": [
            [levels[level], float(wanted[level]), float(made[level])]
            for level in np.flatnonzero(wanted + made)[:MOST_BARS]
        ],
        "worst": [
            [_label(census, fit, cell), float(fit.wanted[cell]), float(fit.made[cell])]
            for cell in np.argsort(-off, kind="stable")[:WORST_CELLS].tolist()
            if off[cell] >= 1
        ],
    }


def _areas(population: Population) -> list[list[Any]]:
    """The largest, each with its people, households and mean age."""
    people, count = population.people, len(population.people.names)
    homes = people.neighbourhood.codes
    sizes = np.bincount(homes, minlength=count)
    households = np.bincount(homes[population.households.heads], minlength=count)
    years = None if people.years is None else np.bincount(homes, people.years, count)
    return [
        [
            people.names[area],
            int(sizes[area]),
            int(households[area]),
            None if years is None or not sizes[area] else float(years[area] / sizes[area]),
        ]
        for area in np.argsort(-sizes, kind="stable")[:MOST_SHOWN]
    ]


def _sample(population: Population) -> list[dict[str, Any]]:
    people, households = population.people, population.households
    gender = people.attributes.get(GENDER)
    spread = np.linspace(0, len(households.sizes) - 1, SAMPLE).astype(int)
    sample = []
    for household in np.argsort(households.kinds, kind="stable")[np.unique(spread)]:
        members = [
            [
                gender.levels[gender.codes[person]] if gender else "",
                None if people.years is None else int(people.years[person]),
            ]
            for person in np.flatnonzero(people.household == household)
        ]
        members.sort(key=lambda member: -int(member[1] or 0))
        area = people.names[people.neighbourhood.codes[households.heads[household]]]
        kind = int(households.kinds[household])
        sample.append({"area": area, "kind": kind, "members": members[:12]})
    return sample


def _sheets(
    census: Census, population: Population, report: Sequence[Fit], scaled: Sequence[Disagreement]
) -> dict[str, Sheet]:
    people, households = population.people, population.households
    persons: dict[str, Attribute | Ints] = {
        "household_id": people.household + 1,
        AREA: people.neighbourhood,
        **({} if people.years is None else {"age_in_years": people.years}),
        **people.attributes,
    }
    area = Attribute(people.neighbourhood.levels, people.neighbourhood.codes[households.heads])
    homes: dict[str, Attribute | Ints] = {
        AREA: area,
        "kind": Attribute(_KINDS, households.kinds),
        "members": households.sizes,
        "children_at_home": households.children,
        **population.household_attributes,
    }
    return {
        "people": Sheet(["person_id", *persons], lambda: _rows(persons, len(people))),
        "households": Sheet(["household_id", *homes], lambda: _rows(homes, len(area.codes))),
        "fit": Sheet(
            ["table", "counts", "fitted", "error", "error_against_published"],
            lambda: (
                [
                    fit.table.file,
                    fit.table.unit.value,
                    fit.is_fitted,
                    fit.error,
                    fit.published_error,
                ]
                for fit in report
            ),
        ),
        "fit_cells": Sheet(
            ["table", "cell", "published", "wanted", "made"],
            lambda: (
                [fit.table.file, _label(census, fit, cell), *numbers]
                for fit in report
                for cell, numbers in enumerate(
                    np.column_stack([fit.published, fit.wanted, fit.made]).round(3).tolist()
                )
            ),
        ),
        "reconciled": Sheet(
            ["table", AREA, "published", "used"],
            lambda: ([d.file, census.levels[AREA][d.area], d.published, d.used] for d in scaled),
        ),
    }


def _rows(columns: Mapping[str, Attribute | Ints], count: int) -> Iterator[Sequence[Cell]]:
    for start in range(0, count, 10_000):
        part = slice(start, min(start + 10_000, count))
        cells = [
            [column.levels[code] for code in column.codes[part].tolist()]
            if isinstance(column, Attribute)
            else column[part].tolist()
            for column in columns.values()
        ]
        yield from zip(range(part.start + 1, part.stop + 1), *cells, strict=True)
