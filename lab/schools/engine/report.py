"""A run's figures, courses, sheets and what its map needs."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from foundation.messages import Message, _
from foundation.tables.writing import Cell
from lab.engine.model import Course, Outcome, Sheet
from lab.schools.engine.choosing import dissimilarity
from lab.schools.engine.city import City
from lab.schools.engine.settings import Settings
from lab.schools.engine.simulation import History


def report(settings: Settings, city: City, history: History) -> Outcome:
    rounds, sizes = history.rounds, history.homes.sum(axis=0)
    index = [one.dissimilarity for one in rounds]
    travel = [float(np.average(one.travel, weights=sizes)) for one in rounds]
    unlinked = [one.dissimilarity for one in history.unlinked]
    travel_unlinked = [float(np.average(one.travel, weights=sizes)) for one in history.unlinked]
    length = sum(opening.kilometres or 0 for opening in history.openings)
    numbers = list(range(1, len(rounds) + 1))
    notes = _notes(settings, city)
    return Outcome(
        figures={
            "dissimilarity": index[-1],
            "dissimilarity_without_links": unlinked[-1],
            "initial_dissimilarity": index[0],
            "residential_dissimilarity": dissimilarity(history.homes),
            "travel_time": travel[-1],
            "first_choice": rounds[-1].first_choice,
            "links_added": len(history.openings),
            "kilometres": length if city.is_located else None,
        },
        courses={
            "segregation": Course(numbers, {"dissimilarity": index, "without_links": unlinked}),
            "travel": Course(numbers, {"travel_time": travel, "without_links": travel_unlinked}),
        },
        detail=_detail(settings, city, history) | {"notes": [asdict(note) for note in notes]},
        notes=notes,
        sheets={
            "links": Sheet(
                ["link", "round", "source", "source_name", "target", "target_name", "group", "km"],
                lambda: _link_rows(city, history),
            ),
            "enrolment": Sheet(
                ["round", "school", "node", "capacity", "group", "pupils"],
                lambda: _enrolment_rows(city, history),
            ),
        },
    )


def _notes(settings: Settings, city: City) -> list[Message]:
    notes = list(city.notes)
    unknown = sum(place.tolerance is None and any(place.pupils) for place in city.neighbourhoods)
    if unknown and not settings.tolerance:
        template = _(
            "Neighbourhoods with pupils but no “tolerance”: %(count)s. Their pupils like their "
            "own group's share of a school to be that of the neighbourhood's largest group."
        )
        notes.append(Message(template, {"count": unknown}))
    return notes


def _detail(settings: Settings, city: City, history: History) -> dict[str, Any]:
    first, last = history.rounds[0], history.rounds[-1]
    return {
        "is_located": city.is_located,
        "is_targeted": settings.strategy != "random",
        "links_wanted": settings.links_wanted,
        "groups": [
            {"name": name, "pupils": int(pupils), "travel": [float(before), float(after)]}
            for name, pupils, before, after in zip(
                city.groups, history.homes.sum(axis=0), first.travel, last.travel, strict=True
            )
        ],
        "nodes": [
            {"name": place.name, "at": at, "pupils": list(place.pupils)}
            for place, at in zip(city.neighbourhoods, history.layout.round(4).tolist(), strict=True)
        ],
        "edges": [[a, b] for a, b, _time in city.edges],
        "schools": [
            {"name": one.name, "node": one.node, "capacity": one.capacity, "enrolled": enrolled}
            for one, *enrolled in zip(
                city.schools,
                first.enrolled.round(2).tolist(),
                last.enrolled.round(2).tolist(),
                strict=True,
            )
        ],
        "links": [
            vars(opening.link) | {"round": opening.round, "kilometres": opening.kilometres}
            for opening in history.openings
        ],
    }


def _link_rows(city: City, history: History) -> Iterator[list[Cell]]:
    for number, opening in enumerate(history.openings, 1):
        link = opening.link
        source, target = city.neighbourhoods[link.source], city.neighbourhoods[link.target]
        group = None if link.group is None else city.groups[link.group]
        length = None if opening.kilometres is None else round(opening.kilometres, 3)
        yield [number, opening.round, source.id, source.name, target.id, target.name, group, length]


def _enrolment_rows(city: City, history: History) -> Iterator[list[Cell]]:
    for number, one in enumerate(history.rounds, 1):
        for school, counts in zip(city.schools, one.enrolled.round(2).tolist(), strict=True):
            node = city.neighbourhoods[school.node].id
            for group, pupils in zip(city.groups, counts, strict=True):
                yield [number, school.name, node, school.capacity, group, pupils]
