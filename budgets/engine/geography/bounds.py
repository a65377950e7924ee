from typing import NamedTuple

type Spot = tuple[float, float]
"""Longitude then latitude, in degrees, as GeoJSON has them."""

LEAST_MARGIN = 0.05
"""In degrees: about five kilometres."""


class Bounds(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @property
    def span(self) -> float:
        return max(self.east - self.west, self.north - self.south)

    def is_near(self, longitude: float, latitude: float) -> bool:
        """Inside, or outside by no more than half of its longer side."""
        margin = max(self.span / 2, LEAST_MARGIN)
        return (
            self.west - margin <= longitude <= self.east + margin
            and self.south - margin <= latitude <= self.north + margin
        )
