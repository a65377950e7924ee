"""Distances as the crow flies, and where to draw each neighbourhood."""

import numpy as np

from lab.schools.engine.city import City
from lab.schools.engine.network import Floats

EARTH_RADIUS_KM = 6371.0088
LANDMARKS = 60


def kilometres(city: City) -> Floats | None:
    """Between every two neighbourhoods, by the haversine formula."""
    if not city.is_located:
        return None
    east, north = _radians(city)
    haversine = np.sin((north[:, None] - north) / 2) ** 2
    haversine += np.outer(np.cos(north), np.cos(north)) * np.sin((east[:, None] - east) / 2) ** 2
    distances: Floats = 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))
    return distances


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
