from itertools import product
from math import exp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from comfort.engine import energy, explaining, planning, wishes
from comfort.engine.day import Day, Room
from comfort.engine.planning import GRID


def test_energy_matches_a_sum_done_by_hand():
    # 100 m² at 12 degrees above outside: (1.92 * 12 - 10) / 3 for heat and 1.8 for fans, in W/m².
    assert energy.kilowatts(22, 1, 10, 100) == pytest.approx(0.614667, abs=1e-6)
    assert energy.kilowatts(22, 1, 32, 100) == pytest.approx(1.153333, abs=1e-6)
    assert energy.outdoors([3, 15], 4, 12) == pytest.approx([4, 12])


def random_room(chance, lowest, highest):
    tables = chance.uniform(5, 20, 24), chance.random((24, len(GRID))), chance.random((24, 3)) / 9
    return Room(chance.uniform(20, 300), lowest, highest, wishes.Wishes(*tables))


def every_plan(room, outside):
    """Discomfort and energy of each way to run 9:00 to 12:00."""
    night, a_degree = np.mean([*outside[:9], *outside[12:]]), 40 / 3 * room.area / 1000
    options = list(product((20, 20.5, 21), range(3)))
    power = {
        (hour, t, v): float(energy.kilowatts(t, v, outside[hour], room.area))
        for hour in (9, 10, 11)
        for t, v in options
    }
    for plan in product(options, repeat=3):
        first, second, third = (t for t, _ in plan)
        moves = abs(first - night) * (1 - exp(-1.2 * 21 / 40))
        used, discomfort = a_degree * (moves + abs(second - first) + abs(third - second)), 0
        for hour, (t, v) in enumerate(plan, 9):
            each = room.wishes.warmth[hour, int(2 * (t - 10))] + room.wishes.air[hour, v]
            discomfort += room.wishes.size[hour] * each
            used += power[hour, t, v]
        yield discomfort, used


@pytest.mark.parametrize("seed", range(4))
def test_no_plan_found_by_brute_force_beats_the_frontier(seed):
    chance = np.random.default_rng(seed)
    rooms, outside = [random_room(chance, 20, 21) for _ in "ab"], chance.uniform(0, 35, 24)
    one, other = (np.array(list(every_plan(room, outside))) for room in rooms)
    discomfort, used = (one[:, None] + other).reshape(-1, 2).T
    points = planning.frontier(Day(rooms, range(9, 12), outside).best)
    assert len(points) > 2
    assert points[0].discomfort == pytest.approx(discomfort.min())
    assert points[-1].energy == pytest.approx(used.min())
    for point in points:
        least = (discomfort + point.price * used).min()
        assert point.discomfort + point.price * point.energy == pytest.approx(least)
        assert not ((discomfort < point.discomfort - 1e-9) & (used < point.energy - 1e-9)).any()
    few = planning.spread(points, 3)
    assert (few[0].price, few[-1].price) == (points[0].price, points[-1].price)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.floats(5, 40), st.floats(0, 10)), min_size=1, max_size=3),
    st.sampled_from(planning.PRICES),
    st.floats(-60, 60),
)
def test_no_set_point_leaves_the_safe_limits(limits, price, outside):
    chance = np.random.default_rng(0)
    rooms = [random_room(chance, low, low + width) for low, width in limits]
    point = Day(rooms, range(24), np.full(24, outside)).best(price)
    for room, set_points in zip(rooms, point.set_points, strict=True):
        assert room.lowest <= set_points.min() <= set_points.max() <= room.highest


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(8, 24)), min_size=5, max_size=40))
def test_each_hour_counts_all_present_in_groups_that_differ_by_five_or_not_at_all(stays):
    present = np.array([[start <= hour < end for hour in range(24)] for start, end in stays])
    groups = np.array(wishes.groups_by_hour(present, np.ones(len(stays), bool)))
    assert not (present.T & ~groups).any()
    assert groups.sum(axis=1).min() >= 5
    assert not np.isin((groups[:, None] ^ groups).sum(axis=2), [1, 2, 3, 4]).any()


def test_two_shifts_each_get_their_own_group():
    present = np.array([[True, False]] * 5 + [[False, True]] * 5)
    assert np.array_equal(wishes.groups_by_hour(present, np.ones(10, bool)), present.T)


@pytest.mark.parametrize(
    ("wanted", "set_point", "best", "expected"),
    [
        (22, 22, 24, {"very close"}),
        (24, 22, 22, {"like it cooler"}),
        (20, 22, 22, {"like it warmer"}),
        (22, 21, 23, {"cooler to save"}),
        (22, 23, 22, {"warmer to save"}),
        (30, 27, 27, {"To be safe"}),
        (30, 23, 24, {"To be safe", "like it cooler", "cooler to save"}),
    ],
)
def test_only_true_reasons_are_given(wanted, set_point, best, expected):
    hour = explaining.Hour(wanted, set_point, best, None, 1, 1)
    text = " ".join(map(str, explaining.reasons([hour], (18, 27), False, str)))
    phrases = {"very close", "To be safe", "like it cooler", "like it warmer"}
    assert {p for p in phrases | {"cooler to save", "warmer to save"} if p in text} == expected
