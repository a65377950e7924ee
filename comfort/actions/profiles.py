"""What people say about themselves. No audit entries: managers read that log."""

from dataclasses import asdict, dataclass

from comfort.models import Occupant, Zone
from foundation.database import save_fields


@dataclass(frozen=True)
class Profile:
    unit: str
    days: list[int]
    arrives: int
    leaves: int
    temperatures: dict[str, float]
    ventilation: dict[str, int]
    ranking: list[str]
    asks_a_week: int


def save(occupant: Occupant, zone: Zone, profile: Profile) -> None:
    save_fields(occupant, zone=zone, **asdict(profile))


def move(occupant: Occupant, zone: Zone) -> None:
    save_fields(occupant, zone=zone)


def choose_unit(occupant: Occupant, unit: str) -> None:
    save_fields(occupant, unit=unit)
