"""What charts with two axes share: scales, round ticks, and a mark for each series.

Places are percentages of the drawing, so it fits any width while its text keeps its size.
A page that shows a chart links static/css/plots.css.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.utils.formats import number_format

# More labels than this run into each other on a phone.
MOST_STEPS = 5
# Series differ by shape and dash as well as colour. The stylesheet has a tone for each shape.
SHAPES = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9Z",
    "M0-6L6 5H-6Z",
    "M0-6.5L6.5 0L0 6.5L-6.5 0Z",
    "M0 6L6-5H-6Z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4Z",
    "M-6-3h12v6h-12Z",
    "M-3-6h6v12h-6Z",
)


def plain_number(value: float) -> str:
    """To four figures, without an exponent, as the reader writes numbers."""
    places = max(3 - math.floor(math.log10(abs(value))), 0) if value else 0
    digits = f"{value + 0.0:.{places}f}"
    return number_format(digits.rstrip("0").rstrip(".") if places else digits, force_grouping=True)


@dataclass(frozen=True)
class Axis:
    title: str
    show: Callable[[float], str] = plain_number
    """Writes a value, for ticks and for the table."""
    including: Sequence[float] = ()
    """Values that the axis reaches whatever the data, such as 0 and 1 for a share."""
    ticks: Sequence[float] | None = None
    """Round numbers unless given. Give none for an axis whose numbers mean nothing."""


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float
    ticks: Sequence[float]
    upwards: bool

    @classmethod
    def fitting(cls, axis: Axis, values: Iterable[float], *, upwards: bool = False) -> "Scale":
        reached = [*values, *axis.including, *(axis.ticks or ())] or [0]
        low, high = min(reached), max(reached)
        whole = all(float(value).is_integer() for value in reached)
        if math.isclose(low, high):
            room = 1 if whole else abs(low) / 10
            low, high = low - room, high + room
        ticks = round_ticks(low, high, whole=whole) if axis.ticks is None else axis.ticks
        return cls(axis, min([low, *ticks]), max([high, *ticks]), ticks, upwards)

    def place(self, value: float) -> str:
        """From 0 to 100, as text, so that no template gives it a decimal comma."""
        share = (value - self.low) / (self.high - self.low)
        return f"{100 * (1 - share if self.upwards else share):.2f}"

    def labels(self) -> list[tuple[str, str]]:
        return [(self.place(tick), self.axis.show(tick)) for tick in self.ticks]


def round_ticks(low: float, high: float, *, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten that cover the range in a few steps."""
    power = math.floor(math.log10((high - low) / MOST_STEPS))
    power = max(power, 0) if whole else power
    for step in (factor * 10.0**power for factor in (1, 2, 5, 10, 20)):
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        if last - first <= MOST_STEPS:
            break
    return [round(number * step, -power) for number in range(first, last + 1)]


def mark(number: int) -> dict[str, object]:
    return {"tone": number % len(SHAPES), "shape": SHAPES[number % len(SHAPES)]}


def frame(across: Scale, up: Scale) -> dict[str, object]:
    """The context of charts/plane.html."""
    labels = up.labels()
    widest = max((text for _place, text in labels), key=len, default="")
    return {"across": across.labels(), "up": labels, "widest": widest}
