"""Two bars for each label, to set one share against another. The figures are there as text.

A page that shows a chart links static/css/overview.css.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class PairChart:
    measures: tuple[str, str]
    rows: Sequence[tuple[str, float, float]]
    show: Callable[[float], str]

    def render(self) -> SafeString:
        longest = max((max(first, second) for _label, first, second in self.rows), default=0) or 1
        rows = [
            (
                label,
                [
                    (measure, f"{100 * value / longest:.2f}%", self.show(value))
                    for measure, value in zip(self.measures, values, strict=True)
                ],
            )
            for label, *values in self.rows
        ]
        return render_to_string("charts/pairs.html", {"chart": self, "rows": rows})
