import re

import pytest

from foundation.charts.flow import FlowChart, Node


def test_bands_are_as_wide_as_their_amounts_and_stay_in_the_drawing():
    nodes, amounts = [Node("a"), Node("b")], [[30, 10], [0, 20]]
    html = FlowChart(nodes, nodes, amounts, [["", ""]] * 2, ("From", "To")).render()
    edges = [(float(a), float(b)) for a, b in re.findall(r" 94 ([\d.]+)V([\d.]+)", html)]
    widths = [bottom - top for top, bottom in edges]
    assert [width / widths[1] for width in widths] == pytest.approx([3, 1, 2], abs=0.001)
    assert all(0 <= top < bottom <= 1000 for top, bottom in edges)
    assert edges[1][1] == edges[2][0]
