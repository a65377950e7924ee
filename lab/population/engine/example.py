"""A made-up town of 3,000 people, in a made-up region."""

from collections.abc import Iterator, Sequence

from foundation.tables.writing import Cell
from lab.engine.model import Files
from lab.engine.tables import as_csv

PLACES = {"Old Town": 900, "Riverside": 1100, "Hillcrest": 600, "Station": 400}
AGE_GROUPS = ("0-14", "15-24", "25-44", "45-64", "65+")
# Rounded to fives, as offices publish them, so some rows miss their neighbourhood's total.
AGES = (
    (110, 140, 320, 210, 125),
    (245, 130, 330, 265, 130),
    (70, 50, 105, 180, 190),
    (50, 85, 165, 70, 30),
)
GENDERS = ((455, 445), (560, 545), (325, 275), (185, 215))
TRAVEL = ((190, 330, 380), (480, 290, 330), (390, 80, 130), (60, 110, 230))
HOUSEHOLDS = ((245, 100, 125), (115, 80, 235), (110, 130, 70), (135, 35, 55))
FAMILIES = (
    ("couple", "0", 5200),
    ("couple", "1", 2100),
    ("couple", "2", 2300),
    ("couple", "3+", 800),
    ("single parent", "1", 900),
    ("single parent", "2", 400),
    ("single parent", "3+", 120),
)
BIRTHS = (("20-24", 45), ("25-29", 140), ("30-34", 190), ("35-39", 100), ("40-44", 25))
MODES = ("car", "bicycle", "bus or foot")


def example() -> Files:
    types = ("single", "without children", "with children")
    return {
        "neighbourhoods.csv": as_csv(["neighbourhood", "count"], list(PLACES.items())),
        "neighbourhood_age_group.csv": _by_place("age_group", AGE_GROUPS, AGES),
        "neighbourhood_gender.csv": _by_place("gender", ("female", "male"), GENDERS),
        "neighbourhood_travel.csv": _by_place("travel", MODES, TRAVEL),
        "neighbourhood_household_type.csv": _by_place("household_type", types, HOUSEHOLDS),
        "region_age_gender.csv": as_csv(["age_band", "gender", "count"], _bands()),
        "region_age_travel.csv": as_csv(["age_group", "travel", "count"], _travel()),
        "region_household_position.csv": as_csv(
            ["age_group", "household_position", "count"], _positions()
        ),
        "region_family_children.csv": as_csv(["family_type", "children", "count"], FAMILIES),
        "region_births.csv": as_csv(["mother_age", "count"], BIRTHS),
    }


def _bands() -> Iterator[Sequence[Cell]]:
    for start in range(0, 90, 5):
        band = f"{start}-{start + 4}" if start < 85 else "85+"
        yield band, "female", 1500 - 30 * max(start - 50, 0)
        yield band, "male", 1540 - 36 * max(start - 50, 0)


def _travel() -> Iterator[Sequence[Cell]]:
    counts = (
        (1800, 2700, 4620),
        (900, 2600, 2580),
        (6100, 3200, 2860),
        (6800, 2400, 1970),
        (3000, 900, 2620),
    )
    for group, row in zip(AGE_GROUPS, counts, strict=True):
        yield from ((group, mode, count) for mode, count in zip(MODES, row, strict=True))


def _positions() -> Iterator[Sequence[Cell]]:
    positions = ("child", "single", "partner", "single parent")
    counts = (
        (9120, 0, 0, 0),
        (4200, 1200, 650, 30),
        (700, 3000, 7700, 760),
        (100, 2500, 8000, 570),
        (0, 2300, 4160, 60),
    )
    for group, row in zip(AGE_GROUPS, counts, strict=True):
        yield from ((group, *cell) for cell in zip(positions, row, strict=True))


def _by_place(heading: str, labels: Sequence[str], counts: Sequence[Sequence[int]]) -> bytes:
    rows = [
        (place, label, count)
        for place, row in zip(PLACES, counts, strict=True)
        for label, count in zip(labels, row, strict=True)
    ]
    return as_csv(["neighbourhood", heading, "count"], rows)
