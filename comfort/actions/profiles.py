"""What people say about themselves. No audit entries: managers read that log."""

from dataclasses import asdict, dataclass

from comfort.models import Occupant, Zone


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
    _set(occupant, zone=zone, **asdict(profile))


def move(occupant: Occupant, zone: Zone) -> None:
    _set(occupant, zone=zone)


def choose_unit(occupant: Occupant, unit: str) -> None:
    _set(occupant, unit=unit)


def _set(occupant: Occupant, **fields: object) -> None:
    """These alone, so that a priority granted a moment ago is not written over."""
    for name, value in fields.items():
        setattr(occupant, name, value)
    occupant.save(update_fields=list(fields))
