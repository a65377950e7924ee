"""Neighbourhoods, the links between them, their pupils and the schools."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from foundation.messages import Message

TICKS = 100
"""Times are whole hundredths, so that two routes of the same length tie exactly."""


@dataclass(frozen=True)
class Neighbourhood:
    id: str
    name: str
    pupils: Sequence[int]
    """Of each group."""
    tolerance: float | None = None
    """The share of their own group that its pupils like best."""
    position: tuple[float, float] | None = None
    """Longitude and latitude. Either every neighbourhood has one, or none has."""


@dataclass(frozen=True)
class School:
    name: str
    node: int
    capacity: int


@dataclass(frozen=True)
class City:
    neighbourhoods: Sequence[Neighbourhood]
    edges: Sequence[tuple[int, int, int]]
    """Two neighbourhoods and the ticks between them, either way. Each pair comes once."""
    groups: Sequence[str]
    schools: Sequence[School]
    notes: Sequence[Message] = field(default=(), compare=False)
    """What was assumed or left out in reading its tables."""

    @property
    def is_located(self) -> bool:
        return self.neighbourhoods[0].position is not None

    @property
    def kinds(self) -> int:
        """Of pupils. Those who share a neighbourhood and a group are one kind."""
        return sum(bool(count) for place in self.neighbourhoods for count in place.pupils)

    @property
    def pupils(self) -> int:
        return sum(sum(place.pupils) for place in self.neighbourhoods)
