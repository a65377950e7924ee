import re

from django.utils import translation

from foundation.charts.bars import Bar, BarChart


def widths(*values, **options):
    bars = [Bar(f"<{value}>", value, str(value)) for value in values]
    html = BarChart("Votes", bars, ["Option", "Votes"], **options).render()
    assert html.count('<th scope="row">&lt;') == len(values)
    return re.findall(r'<rect width="([^"]*)"', html)


def test_bars_are_in_proportion_whatever_the_readers_decimal_mark():
    with translation.override("de"):
        assert widths(8, 1, 0) == ["100.00%", "12.50%", "0.00%"]


def test_all_zeros_draw_empty_bars():
    assert widths(0, 0) == ["0.00%", "0.00%"]


def test_the_table_keeps_rows_that_are_not_drawn():
    assert len(widths(3, 2, 1, most_drawn=2)) == 2
