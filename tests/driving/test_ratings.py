from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from driving.engine.episodes import simulate
from driving.engine.levels import ALL_LEVELS, NEUTRAL, Levels
from driving.engine.paths import Path, distance
from driving.engine.raters import SimulatedRater
from driving.engine.ratings import Ratings, next_levels
from driving.forms.ratings import RatingsForm

some_ratings = st.builds(Ratings, *[st.integers(-3, 3)] * 3)
CONTENT = Ratings(0, 0, 0)


@pytest.mark.parametrize(
    ("scale", "before", "ratings", "after"),
    [
        ("just_right", (0, 0, 0), (-1, -2, -3), (1, 2, -2)),
        ("just_right", (0, 0, 0), (1, 3, 1), (-1, -2, 1)),
        ("just_right", (2, -1, 1), (3, 0, 2), (0, -1, 2)),
        ("bad_good", (0, 0, 0), (-1, -2, -3), (1, 2, 2)),
        ("bad_good", (-1, 1, 2), (3, 0, 1), (-2, 1, 1)),
    ],
)
def test_a_rating_moves_its_level_the_way_that_mends_the_complaint(scale, before, ratings, after):
    assert next_levels(Levels(*before), Ratings(*ratings), scale) == after


def test_a_rating_off_the_scale_is_refused():
    with pytest.raises(ValueError, match="from -3 to 3"):
        next_levels(NEUTRAL, Ratings(4, 0, 0), "just_right")


@settings(max_examples=30, derandomize=True)
@given(st.lists(some_ratings, max_size=8), st.sampled_from(["just_right", "bad_good"]))
def test_a_path_stays_among_the_settings(ratings, scale):
    path = Path.of(ratings, scale)
    assert {*path.settings, path.resting_place} <= set(ALL_LEVELS)
    assert all(0 <= complaint <= 3 for complaint in path.complaints)


def test_where_and_when_a_path_settles():
    speeds = [-2, 1, 0, -1, 1]  # Levels 0, 2, 1, 1, 2, 1.
    path = Path.of([Ratings(speed, 0, 0) for speed in speeds], "just_right")
    assert (path.resting_place, path.settled_from) == ((1, 0, 0), 2)
    assert path.later_mean == pytest.approx((4 / 3, 0, 0))
    assert len(path.moves) == 4
    assert Path.of([CONTENT] * 2, "just_right").settled_from is None
    assert Path.of([CONTENT] * 5 + [Ratings(0, 0, 2)], "just_right").settled_from is None
    assert Path.of([Ratings(3, 3, 3), Ratings(-3, 0, 3)], "bad_good").complaints == [0, 1.5]


def test_a_simulated_rater_judges_the_driving_and_not_the_label():
    rater, chance = SimulatedRater(Levels(2, 2, 0), noise=0), Random(0)
    ideal, timid = simulate(rater.ideal, 3), simulate(Levels(-2, -2, 0), 3)
    assert rater.rate(replace(ideal, levels=timid.levels), "just_right", chance) == CONTENT
    assert rater.rate(ideal, "bad_good", chance) == (3, 3, 3)
    assert rater.rate(replace(timid, levels=rater.ideal), "just_right", chance).speed < 0


def test_simulated_raters_get_nearer_to_their_ideals():
    chance = Random(0)
    raters = [SimulatedRater(ideal) for ideal in chance.sample(ALL_LEVELS, 16)]
    rests = [rater.follow(6, "just_right", chance).resting_place for rater in raters]
    at_first = fmean(distance(NEUTRAL, rater.ideal) for rater in raters)
    at_last = fmean(distance(rest, r.ideal) for rest, r in zip(rests, raters, strict=True))
    assert at_last < 0.85 * at_first


def test_the_form_keeps_answers_and_names_the_missing_one():
    form = RatingsForm("just_right", {"speed": "0", "steering": "7"})
    assert set(form.errors) == {"position", "steering"}
    page = render_to_string("driving/ratings.html", {"ratings_form": form})
    assert page.count(" checked") == 1
    assert page.count('type="radio"') == 21


def test_a_senseless_answer_time_costs_no_rating():
    times = {"speed_ms": "1200", "position_ms": "-5", "steering_ms": "9" * 5000}
    form = RatingsForm("bad_good", {"speed": "0", "position": "-3", "steering": "3"} | times)
    assert form.is_valid()
    assert (form.ratings, form.answer_times) == ((0, -3, 3), {"speed": 1200})
