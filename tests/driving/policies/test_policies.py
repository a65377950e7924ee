import json
from itertools import pairwise, product

import numpy as np
import pytest
from typer.testing import CliRunner

from driving.cli import commands
from driving.engine import street, streets
from driving.engine.environment import StreetEnv, state_of
from driving.engine.episodes import play, simulate
from driving.engine.evaluating import MEASURES, evaluate
from driving.engine.learning import training
from driving.engine.learning.network import Network
from driving.engine.levels import NEUTRAL, Levels
from driving.engine.pedestrians import CHARGES, STANDS, TURNS_BACK, Walker
from driving.engine.policies import POLICIES, policy
from driving.engine.senses import UNIT, sense

CORNERS = [Levels(*levels) for levels in product((-2, 2), repeat=3)]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


@pytest.fixture(scope="module")
def crossings():
    return streets.set_up(range(300))


@pytest.mark.parametrize("term", MEASURES)
def test_each_level_moves_its_own_measure_by_15_percent(term, crossings):
    measure, direction = MEASURES[term]
    low, high = (
        getattr(evaluate(policy(NEUTRAL._replace(**{term: level})), *crossings), measure)
        for level in (-2, 2)
    )
    assert direction * (high - low) / low >= 0.15


@pytest.mark.parametrize("levels", CORNERS)
def test_the_extremes_arrive_safely(levels, crossings):
    result = evaluate(policy(levels), *crossings)
    assert result.arrivals >= 285
    assert result.collisions <= 3


def test_driving_blind_is_not_safe(crossings):
    class Steady:
        def scores(self, senses):
            return np.eye(9)[(senses[:, 3] < 200).astype(int)]  # speed up to about 4.5 m/s

    assert evaluate(Steady(), *crossings).collisions > 3


def test_the_car_reacts_to_the_walker():
    waiting = play(NEUTRAL, 1, [street.STAND] * street.MAX_TICKS)
    crossing = play(NEUTRAL, 1, [street.CROSS] * street.MAX_TICKS)
    assert waiting.actions[:60] != crossing.actions[:60]
    assert crossing.outcome == "arrived"


@pytest.mark.parametrize("levels", [NEUTRAL, *CORNERS])
def test_the_car_gets_past_awkward_walkers(levels):
    steady = Walker(5, 10, 0, 0, dithers_at=0, dithers_for=0, dithers_by=STANDS)
    for_ever = steady._replace(dithers_for=street.MAX_TICKS)
    walkers = [
        steady._replace(sets_off=street.MAX_TICKS),
        for_ever._replace(dithers_at=30),  # in the other lane
        for_ever._replace(dithers_at=55, dithers_by=TURNS_BACK),
        steady._replace(dithers_at=40, dithers_for=80, dithers_by=CHARGES),
    ]
    starts, _ = streets.set_up(range(len(walkers)))
    assert evaluate(policy(levels), starts, np.array(walkers).T).arrivals == len(walkers)


def test_most_cars_go_round_a_walker_who_stays_in_their_lane_and_the_rest_wait():
    walks = [street.STAND] * 5 + [street.CROSS] * 60 + [street.STAND] * street.MAX_TICKS
    outcomes = [play(levels, 2, walks).outcome for levels in (NEUTRAL, *CORNERS)]
    assert "collided" not in outcomes
    assert outcomes.count("arrived") >= 7


@pytest.mark.parametrize("levels", [NEUTRAL, *CORNERS])
def test_the_car_gives_way_to_a_steady_walker_and_keeps_its_lane(levels):
    states = play(levels, 1, [street.CROSS] * street.MAX_TICKS).states
    assert min(state.y for state in states) >= (street.ROAD_WIDTH + street.CAR_WIDTH) // 2 - 20
    level = next(state for state in states if state.x >= state.walker_x)
    assert level.walker_y > level.y


@pytest.mark.parametrize("levels", [NEUTRAL, Levels(2, 2, 2)])
def test_the_car_earns_more_than_one_that_only_speeds_up(levels):
    def earned(act):
        env, total = StreetEnv(levels), 0
        for seed in range(20):
            observation, info = env.reset(seed=seed)
            while info["outcome"] == "running":
                observation, reward, _, _, info = env.step(act(state_of(observation)))
                total += reward
        return total

    assert earned(policy(levels).act) > earned(lambda state: street.ACTION_NAMES.index("speed up"))


def test_the_command_reports_what_single_crossings_do():
    report = json.loads(run("evaluate", "--levels=2,-1,-2", "--episodes=4", "--json").stdout)
    episodes = [simulate(Levels(2, -1, -2), seed) for seed in range(4)]
    ticks = [pair for episode in episodes for pair in pairwise(episode.states)]
    assert report["arrivals"] == sum(episode.outcome == "arrived" for episode in episodes)
    assert [report[measure] * 100 for measure, _ in MEASURES.values()] == pytest.approx(
        np.mean(
            [(b.speed, street.distance_to_goal(b), abs(b.heading - a.heading)) for a, b in ticks], 0
        )
    )


@pytest.mark.parametrize("levels", ["3,0,0", "1,1", "a,b,c", ""])
def test_bad_levels_are_refused(levels):
    result = run("evaluate", f"--levels={levels}")
    assert (result.exit_code, "from -2 to 2" in result.stderr) == (2, True)


@pytest.mark.parametrize("text", ["", "[]", "{}", '[{"weights": [[1]], "biases": [1]}]', "[3]"])
def test_other_files_are_not_taken_for_policies(text, tmp_path):
    (tmp_path / "cars.json").write_text(text)
    result = run("evaluate", "--policies", tmp_path / "cars.json")
    assert (result.exit_code, "cars.json: This is not" in result.stderr) == (2, True)


def test_training_is_seeded_and_its_file_can_be_measured(tmp_path):
    file = tmp_path / "cars.json"
    trained = json.loads(run("train", "--rounds=1", "--out", file, "--json").stdout)
    assert trained["fingerprint"] == training.train(0, 1).fingerprint != POLICIES.fingerprint
    measured = run("evaluate", "--levels=0,0,0", "--episodes=1", "--policies", file, "--json")
    assert json.loads(measured.stdout)["fingerprint"] == trained["fingerprint"]
    assert run("train", "--out", tmp_path / "missing" / "cars.json").exit_code == 2


def test_gradients_match_finite_differences():
    chance = np.random.default_rng(1)
    network = Network((3, 5, 2), chance)
    network.weights = [chance.normal(size=weights.shape) for weights in network.weights]
    inputs, slope = chance.normal(size=(4, 3)), chance.normal(size=(4, 2))
    signals = network.signals(inputs)
    gradient = network.gradients(signals, slope)[0]
    for place in np.ndindex(gradient.shape):
        network.weights[0][place] += 1e-6
        rise = ((network.signals(inputs)[-1] - signals[-1]) * slope).sum()
        network.weights[0][place] -= 1e-6
        assert rise / 1e-6 == pytest.approx(gradient[place], abs=1e-4)


def test_whole_numbers_keep_the_scores_of_the_network():
    actor = Network((16, 8, 9), np.random.default_rng(2))
    actor.weights[-1] *= 100
    state, levels = street.start(4), Levels(2, -1, 1)
    exact = actor.signals(np.array([[*(np.array(sense(state)) / UNIT), *levels]]))[-1][0]
    assert training.in_whole_numbers(actor)[levels].values(state) == pytest.approx(exact, abs=0.02)
