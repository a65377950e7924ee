"""Distances as the crow flies, and where to draw each neighbourhood."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lab.schools.engine.city import City
from lab.schools.engine.network import Floats, Pulse, in_parts

EARTH_RADIUS_KM = 6371.0088
LANDMARKS = 60


def _kilometres(radians: Floats, node: int | np.int64) -> Floats:
    """From one neighbourhood to each, by the haversine formula."""
    east, north = radians
    haversine = np.sin((north[node] - north) / 2) ** 2
    haversine += np.cos(north[node]) * np.cos(north) * np.sin((east[node] - east) / 2) ** 2
    distances: Floats = 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))
    return distances


def length(city: City, a: int, b: int) -> float | None:
    return float(_kilometres(_radians(city), a)[b]) if city.is_located else None


def within(city: City, longest: float, pulse: Pulse) -> NDArray[np.bool_]:
    """The pairs of neighbourhoods at most so many kilometres apart. 0 sets no limit."""
    size = len(city.neighbourhoods)
    if not longest:
        return np.ones((size, size), bool)
    radians = _radians(city)
    nodes = chain.from_iterable(in_parts(np.arange(size), pulse))
    return np.array([_kilometres(radians, node) <= longest for node in nodes])


def layout(city: City, times: Floats) -> Floats:
    """Across and down from the top left corner. The longer side runs from 0 to 1."""
    if city.is_located:
        east, north = _radians(city)
        east = (east - east[0] + np.pi) % (2 * np.pi)  # A city may straddle the date line.
        points: Floats = np.column_stack([east * np.cos(north.mean()), -north])
    else:
        points = _by_travel_time(times)
    points -= points.min(axis=0)
    points /= points.max() or 1
    return points


def _radians(city: City) -> Floats:
    degrees: Floats = np.array([place.position for place in city.neighbourhoods], float)
    radians: Floats = np.radians(degrees.T)
    return radians


def _by_travel_time(times: Floats) -> Floats:
    """Multidimensional scaling, from the times to a few of the nodes."""
    squares = times[:, :: max(len(times) // LANDMARKS, 1)] ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    directions, strengths, _ = np.linalg.svd(squares, full_matrices=False)
    points: Floats = directions[:, :2] * np.sqrt(strengths[:2])
    return points
