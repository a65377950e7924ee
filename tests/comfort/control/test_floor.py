import re
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from comfort.engine import energy
from comfort.engine.control import Person, thermal
from comfort.engine.control.environment import OfficeFloor
from comfort.engine.control.settings import Settings

SMALL = Settings(people=10, zones=2, days=2)


def test_the_environment_passes_gymnasiums_checker_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("cmas/OfficeFloor-v0").unwrapped)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=2), st.integers(0, 99))
def test_any_action_stays_safe_and_its_reward_is_comfort_less_priced_energy(action, seed):
    floor = OfficeFloor(SMALL, price=2)
    floor.reset(seed=seed)
    for step in range(1, 21):
        seen, reward, _ended, is_over, info = floor.step(np.array(action) * (-1) ** step)
        assert ((info["set_points"] >= 18) & (info["set_points"] <= 27)).all()
        assert seen in floor.observation_space
        assert info["reward_vector"] in floor.reward_space
        assert reward == pytest.approx(info["comfort"].sum() - 2 * info["kilowatt_hours"].sum())
        assert is_over == (step == 20)
    with pytest.raises(gymnasium.error.ResetNeeded):
        floor.step(np.zeros(2))


def test_an_action_that_is_not_a_number_is_refused():
    floor = OfficeFloor(SMALL)
    floor.reset(seed=0)
    with pytest.raises(ValueError, match="finite"):
        floor.step(np.array([0, np.nan]))


def test_nobody_answers_more_often_than_they_allowed_however_often_asked():
    people = [Person((22, 22, 22), 8, 18, asks) for asks in [0, 1, 3, 5, 50] * 2]
    floor = OfficeFloor(Settings(people=10, zones=2, days=10), people)
    floor.reset(seed=1)
    limits = floor.profiles.asks_a_week
    for _week in range(2):
        answers = np.zeros(10)
        for _hour in range(50):
            floor.step(np.zeros(2))
            answers[floor.ask([*range(10)] * 2).people] += 1
        assert (answers <= limits).all()
        assert answers[limits == 50].min() > 5
        assert answers[limits <= 5].sum() > 0


def test_one_seed_is_one_office_whatever_is_done_in_it():
    def attendance(seed, action):
        floor = OfficeFloor(SMALL)
        floor.reset(seed=seed)
        return [floor.step(np.full(2, action))[4]["present"].tolist() for _hour in range(20)]

    assert attendance(3, -1.0) == attendance(3, 1.0) != attendance(4, 1.0)


def test_a_steady_zone_uses_what_plans_say_and_a_rise_costs_its_stored_heat():
    steady, gains = np.array([21.0]), np.array([energy.GAINS])
    for outside in (0, 30):
        _reached, used = thermal.open_hour(steady, steady, outside, gains, 80)
        assert used[0] == pytest.approx(float(energy.kilowatts(21, 1, outside, 1000)))
    reached, used = thermal.open_hour(steady, steady + 5, 21, 0 * gains, 80)
    assert (reached[0], used[0]) == pytest.approx((23, 80 / 3 + 1.8))


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).parents[3] / "docs/comfort-control.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    assert names["reward"] == pytest.approx(names["hours_of_comfort"] + names["minus_kwh"])
