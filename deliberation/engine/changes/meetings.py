"""Who met whom. Two people met if they sat in the same room."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import networkx as nx

type Rooms = Sequence[Collection[int]]

MOST_DRAWN = 80
MOST_STARTS = 200


def meetings(rounds: Sequence[Rooms], seed: int) -> dict[str, Any] | None:
    """None if nobody met. The graph joins people to rooms, so it grows with seats, not pairs."""
    people = sorted({person for rooms in rounds for room in rooms for person in room})
    if not any(len(room) > 1 for rooms in rounds for room in rooms):
        return None
    # Shuffled, so that a place in the drawing says nothing of who came first.
    Random(seed).shuffle(people)
    number = {person: place for place, person in enumerate(people)}
    rounds = [[{number[person] for person in room} for room in rooms] for rooms in rounds]
    graph = nx.Graph(
        (person, (turn, place))
        for turn, rooms in enumerate(rounds)
        for place, room in enumerate(rooms)
        for person in room
    )
    return {
        "people": len(people),
        **_pairs(rounds, len(people)),
        "circles": nx.number_connected_components(graph),
        "steps": _mean_steps(graph, min(len(people), MOST_STARTS)),
        "steps_are_sampled": len(people) > MOST_STARTS,
        "drawing": _drawing(graph, len(people), seed) if len(people) <= MOST_DRAWN else None,
    }


def _pairs(rounds: Sequence[Rooms], people: int) -> dict[str, Any]:
    """Sets of people are bits. A pair meets at most once in a round, even if both were moved."""
    known, encounters, met_by_round = [0] * people, 0, []
    for rooms in rounds:
        company: dict[int, int] = defaultdict(int)
        for room in rooms:
            everyone = sum(1 << person for person in room)
            for person in room:
                company[person] |= everyone ^ (1 << person)
        for person, others in company.items():
            known[person] |= others
            encounters += others.bit_count()
        met_by_round.append(sum(others.bit_count() for others in known) / people)
    counts = [others.bit_count() for others in known]
    return {
        "pairs": sum(counts) // 2,
        "repeats": (encounters - sum(counts)) // 2,
        "fewest_met": min(counts),
        "most_met": max(counts),
        "met_by_round": met_by_round,
    }


def _mean_steps(graph: nx.Graph, starts: int) -> float | None:
    """Between people whom some chain of meetings joins. One step passes through one room."""
    total = pairs = 0
    for start in range(starts):
        for node, length in nx.single_source_shortest_path_length(graph, start).items():
            if length and isinstance(node, int):
                total, pairs = total + length // 2, pairs + 1
    return total / pairs if pairs else None


def _drawing(graph: nx.Graph, people: int, seed: int) -> dict[str, Any]:
    met = nx.bipartite.projected_graph(graph, range(people))
    places = nx.spring_layout(met, seed=seed, scale=47, center=(50, 50))
    return {
        "places": [places[person].round(1).tolist() for person in range(people)],
        "links": [list(pair) for pair in met.edges],
    }
