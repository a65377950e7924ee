"""Measures for driving/street.html, in the street's centimetres."""

from collections.abc import Sequence

from driving.engine import street
from driving.engine.records import Pose

_STRIPE = 50


def scene(track: Sequence[Pose]) -> dict[str, object]:
    """The street with the last pose of the track, and the paths that led to it."""
    last = track[-1]
    kerb, length = street.ROAD_WIDTH + street.PAVEMENT_WIDTH, street.STREET_LENGTH
    zebra = street.ZEBRA_X - street.ZEBRA_WIDTH // 2
    return {
        "length": length,
        "road": street.ROAD_WIDTH,
        "middle": street.ROAD_WIDTH // 2,
        "top": -street.PAVEMENT_WIDTH,
        "bottom": kerb,
        "width": kerb + street.PAVEMENT_WIDTH,
        "zebra_start": zebra,
        "zebra_end": zebra + street.ZEBRA_WIDTH,
        "zebra_width": street.ZEBRA_WIDTH,
        "stripes": range(_STRIPE // 2, street.ROAD_WIDTH, 2 * _STRIPE),
        "plots": range(-700, length + 700, 700),
        "car_scale": f"{street.CAR_LENGTH / 400} {street.CAR_WIDTH / 180}",
        "car": f"translate({_point(last.x, last.y)}) rotate({last.heading})",
        "walker": f"translate({_point(last.walker_x, last.walker_y)}) rotate(90)",
        "car_path": " ".join(_point(pose.x, pose.y) for pose in track),
        "walker_path": " ".join(_point(pose.walker_x, pose.walker_y) for pose in track),
    }


def _point(x: float, y: float) -> str:
    return f"{100 * x:.0f},{100 * y:.0f}"
