import math

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from driving.engine import reward, street
from driving.engine.environment import StreetEnv, state_of
from driving.engine.episodes import play, simulate
from driving.engine.levels import Levels
from driving.engine.policies import policy
from driving.engine.street import Outcome, State

CRUISING = State(1000, 525, 0, 450, 0, 3400, -80, 0, 0)
codes = st.integers(0, 8)


def test_codes_name_their_directions():
    assert tuple(map(street.directions, range(9))) == street.WALKS


@pytest.mark.parametrize("heading", [-48, -17, 0, 30, 48])
def test_the_car_goes_where_trigonometry_says(heading):
    after = street.step(CRUISING._replace(heading=heading, y=350), 0, 0)
    assert after.x - 1000 == pytest.approx(45 * math.cos(heading / 100), abs=0.7)
    assert after.y - 350 == pytest.approx(45 * math.sin(heading / 100), abs=0.7)


def test_an_action_is_held_until_the_next_choice():
    state, speeds = CRUISING, []
    for action in (1, 2, 2, 2, 2):
        state = street.step(state, action, 0)
        speeds.append(state.speed)
    assert speeds == [475, 500, 525, 550, 490]


def test_a_moving_car_hits_a_walker_but_a_walker_cannot_hit_a_standing_car():
    close = CRUISING._replace(x=3165, walker_y=525)
    assert street.outcome(street.step(close, 0, street.STAND)) is Outcome.COLLIDED
    after = street.step(close._replace(speed=0), 0, street.WALKS.index((-1, 0)))
    assert (street.outcome(after), after.walker_x) == (Outcome.RUNNING, 3400)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.lists(st.tuples(codes, codes), min_size=8, max_size=8))
def test_any_driving_stays_on_the_street_with_terms_between_0_and_1(seed, moves):
    space, state = StreetEnv().observation_space, street.start(seed)
    for action, walk in (move for move in moves for _ in range(5)):
        before = state
        for _ in range(street.TICKS_PER_CHOICE):
            if street.outcome(state) is Outcome.RUNNING:
                state = street.step(state, action, walk)
        assert space.contains(np.array(state))
        assert all(0 <= term <= 1 for term in reward.terms(before, state))


def test_the_reward_by_hand():
    # Half speed, a third of the greatest distance, half the widest turn, and the walker across.
    after = CRUISING._replace(x=850, heading=12, walker_y=780)
    shaped = (1 / 2 - 1) + (4 / 9 - 1) + (1 / 8 - 1)
    crowding = 1.1 * 0.6 / 2  # 60 cm off its line, at half speed
    assert reward.reward(CRUISING, after, (1, 2, 3)) == pytest.approx(shaped + 0.62 - crowding)


def test_cutting_in_costs_only_in_front_of_a_walker_who_is_coming():
    level = CRUISING._replace(x=3300, walker_y=200)
    coming, leaving = (level._replace(walk=walk) for walk in (street.CROSS, street.GO_BACK))
    assert reward.discourtesy(coming) - reward.discourtesy(leaving) == pytest.approx(25 / 2)


def test_the_other_lane_is_for_going_round_a_walker_who_blocks_the_way():
    def extra(state):
        return reward.discourtesy(state._replace(y=175)) - reward.discourtesy(state)

    blocked = CRUISING._replace(walker_y=525, tick=120)
    assert extra(blocked) < 0
    for other in ({"tick": 40}, {"walk": street.CROSS}, {"walker_y": 780}, {"walker_y": 100}):
        assert extra(blocked._replace(**other)) > 4


def test_a_crash_costs_more_than_standing_anywhere_until_time_runs_out():
    x, y = np.meshgrid(np.arange(street.START_X, street.GOAL_X, 20), np.arange(90, 611, 20))
    standing = CRUISING._replace(x=x, y=y, speed=0, walker_y=350)
    costs = -reward.reward(standing, standing, (3, 3, 3))[~street.touching(standing)]
    assert costs.max() * street.MAX_TICKS / street.TICKS_PER_CHOICE < reward.COLLISION_PENALTY


def test_the_environment_passes_its_checker_and_plays_the_same_crossing():
    levels = Levels(1, -2, 0)
    env = StreetEnv(levels)
    check_env(env, skip_render_check=True)
    observation, _ = env.reset(seed=5)
    ended = False
    while not ended:
        observation, _, ended, _, _ = env.step(policy(levels).act(state_of(observation)))
    assert state_of(observation) == simulate(levels, 5).states[-1]


def test_a_crossing_replays_from_its_walks():
    episode = simulate(Levels(), 3)
    assert play(Levels(), 3, (*episode.walks, 0, 0)) == episode
    assert play(Levels(), 3, episode.walks[:-1]).outcome is Outcome.RUNNING
    with pytest.raises(ValueError, match="from 0 to 8"):
        play(Levels(), 3, [9])
