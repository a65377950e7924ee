import math
import re

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from foundation.charts.lines import Axis, LineChart, Series
from foundation.charts.plane import plain_number, round_ticks
from foundation.charts.scatter import Cloud, Point, ScatterChart


def lines(*series, positions=(0, 1, 2, 3, 4)):
    return LineChart("Score", Axis("Round"), Axis("Score"), positions, series).render()


def drawn(html, shape):
    return re.findall(rf'<{shape}[^>]* points="([^"]*)"', html.partition("plot__area")[2])


@pytest.mark.parametrize(
    ("low", "high", "whole", "ticks"),
    [
        (0, 1, False, [0, 0.2, 0.4, 0.6, 0.8, 1]),
        (0, 1, True, [0, 1]),
        (0.795, 0.988, False, [0.75, 0.8, 0.85, 0.9, 0.95, 1]),
        (-3, 1200, True, [-500, 0, 500, 1000, 1500]),
    ],
)
def test_ticks_are_round_numbers(low, high, whole, ticks):
    assert round_ticks(low, high, whole=whole) == ticks


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_a_few_ticks_cover_any_range(low, width):
    ticks = round_ticks(low, low + width)
    assert 2 <= len(ticks) <= 6
    assert ticks[0] - width / 1e6 <= low < low + width <= ticks[-1] + width / 1e6


def test_numbers_are_written_plainly():
    written = [plain_number(value) for value in (-0.0, 0.00002, 0.83849, 100, 1234567.8)]
    assert written == ["0", "0.00002", "0.8385", "100", "1,234,568"]


def test_a_missing_value_breaks_the_line_whatever_the_readers_decimal_mark():
    with translation.override("de"):
        html = lines(Series("<AV>", [0, 1, math.nan, 3, 4]))
    assert drawn(html, "polyline") == ["0.00,100.00 25.00,75.00", "75.00,25.00 100.00,0.00"]
    assert "<AV>" not in html


def test_an_interval_is_drawn_inside_the_frame_and_written_in_the_table():
    html = lines(Series("AV", [1, 3], [(0, 2), (2, 4)]), positions=[0, 1])
    assert drawn(html, "polygon") == ["0.00,100.00 100.00,50.00 100.00,0.00 0.00,50.00"]
    assert "3 (2 to 4)" in html


def test_a_flat_line_lies_in_the_middle_and_no_data_draws_nothing():
    assert drawn(lines(Series("AV", [7]), positions=[1]), "polyline") == ["50.00,50.00"]
    assert drawn(lines(Series("AV", []), positions=[]), "polyline") == []


def test_a_points_area_follows_its_size_and_a_line_leads_from_its_origin():
    points = [Point(0, 0, size=4), Point(2, 2, size=1, origin=(4, 0)), Point(math.nan, 1, "Lost")]
    html = ScatterChart("Map", Axis("x"), Axis("y"), [Cloud("All", points)], ["Group"]).render()
    assert re.findall(r"scale\((.*?)\)", html) == ["4.50", "2.25"]
    assert drawn(html, "polyline") == ["100.00,100.00 50.00,0.00"]
    assert '<th scope="row">Lost</th>' in html
