import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.metrics import accuracy_score, f1_score

from comfort.engine.learning import COOLER, WARMER, Votes, fit
from comfort.engine.learning.scoring import folds, score
from comfort.engine.learning.solving import Term, solve

quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)
preferences = st.integers(-1, 1)


def office(ideals, each, seed=0):
    """People with thresholds and normal noise, which is not the model's own family."""
    lot = np.random.default_rng(seed)
    person = np.tile(np.arange(len(ideals)), each)
    temperature = lot.uniform(17, 28, len(person))
    felt = temperature - np.asarray(ideals)[person] + lot.normal(0, 1.2, len(person))
    return Votes(person, temperature, np.digitize(felt, [-1.5, 1.5]) - 1)


def test_the_solver_agrees_with_a_general_optimiser():
    votes = office([20, 22, 25], 20)
    x, who, weight = votes.temperature - 22, votes.person, np.linspace(0.2, 1, 60)
    terms = [Term(0.3, x, mean=0.4), Term(0.8, 1.0, who, 3), Term(0.5, 1.0, who, 3, 1, True)]

    def loss(p):
        warmth, ease = p[0] * x + p[1:4][who], p[4:][who]
        logs = log_softmax([-warmth - ease, 0 * x, warmth - ease], axis=0)
        standard = np.r_[(p[0] - 0.4) / 0.3, p[1:4] / 0.8, (p[4:] - 1) / 0.5]
        return standard @ standard / 2 - weight @ logs[votes.preference + 1, range(60)]

    found = np.concatenate(solve(terms, votes.preference, weight))
    assert found == pytest.approx(minimize(loss, np.zeros(7)).x, abs=1e-3)


def test_more_votes_bring_ideals_nearer_to_the_truth():
    ideals = np.random.default_rng(1).normal(22.5, 1.5, 60)
    errors = [abs(fit(office(ideals, n)).ideal(range(60)) - ideals).mean() for n in (0, 4, 12, 50)]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < 0.45


def test_a_stated_temperature_holds_until_its_own_person_votes():
    assert fit(Votes(), {"new": 20}).ideal("new") == pytest.approx(20)
    among_others = fit(office([26] * 10, 20), {99: 20})
    assert among_others.ideal(99) == pytest.approx(20)
    assert among_others.ideal(1234) == pytest.approx(26, abs=0.8)
    assert 20.2 < fit(Votes(["new"], [20], [WARMER]), {"new": 20}).ideal("new") < 22
    assert 18 < fit(Votes(["new"], [20], [COOLER]), {"new": 20}).ideal("new") < 19.8


def test_later_votes_outweigh_earlier_ones():
    changed = Votes([0] * 40, [22.5] * 40, [COOLER] * 20 + [WARMER] * 20)
    assert fit(changed[::-1]).ideal(0) < 22.4 < 22.6 < fit(changed).ideal(0)


def test_one_person_voting_endlessly_or_many_untrusted_ones_barely_move_a_stranger():
    calm = office([22] * 30, 20)

    def moved(person, weight=1):
        extra = np.ones(len(person))
        votes = Votes(
            np.r_[calm.person, person],
            np.r_[calm.temperature, 22 * extra],
            np.r_[calm.preference, WARMER * extra],
            weight=np.r_[calm.weight, weight * extra],
        )
        return abs(fit(votes).ideal(-1) - fit(calm).ideal(-1))

    assert moved([99] * 1000) < 0.35
    assert moved(np.arange(100, 300), weight=1 / 200) < 0.1
    assert moved(np.arange(100, 300)) > 1


def test_clothing_and_rooms_are_learned_and_may_be_missing():
    lot = np.random.default_rng(2)
    clo, room = lot.uniform(0.3, 1.3, 600), lot.choice(["sunny", "shady"], 600)
    felt = 6 * (clo - 0.8) + np.where(room == "sunny", 1.5, -1.5) + lot.normal(size=600)
    clo[::7] = np.nan
    cast = np.arange(600) % 30, np.full(600, 22), np.digitize(felt, [-1, 1]) - 1
    model = fit(Votes(*cast, {"clo": clo}, {"room": room}))
    by_clothes = model.chances(0, 22, {"clo": [0.4, np.nan, 1.2]})[:, 2]
    by_room = model.chances(0, 22, places={"room": ["shady", "unknown", "sunny"]})[:, 2]
    assert (np.diff([by_clothes, by_room]) > 0.05).all()
    assert by_clothes[1] == by_room[1] == model.chances(0, 22)[2]


@quick
@given(st.lists(st.tuples(st.integers(0, 2), st.floats(-30, 55), preferences), max_size=30))
def test_whatever_the_votes_a_warmer_room_never_raises_the_wish_for_warmth(votes):
    model, people = fit(Votes(*zip(*votes, strict=True)), {1: 21}), np.arange(4)
    chances = model.chances(people[:, None], np.linspace(10, 35, 26))
    assert chances.sum(-1) == pytest.approx(1)
    assert (np.diff(chances[..., 0]) <= 1e-12).all()
    assert (np.diff(chances[..., 2]) >= -1e-12).all()
    assert (model.chances(people, model.ideal(people))[:, 1] >= chances[..., 1].max(1) - 1e-9).all()


@pytest.mark.parametrize("bad", [([1], [22], [2]), ([1], [np.nan], [0]), ([1, 2], [22], [0])])
def test_impossible_votes_are_refused(bad):
    with pytest.raises(ValueError, match=r"preference|temperature|column"):
        Votes(*bad)


@quick
@given(st.lists(st.tuples(preferences, preferences), min_size=1, max_size=20))
def test_scores_agree_with_scikit_learn(pairs):
    pairs = np.array(pairs).T
    assert score(*pairs) == pytest.approx(
        (accuracy_score(*pairs), f1_score(*pairs, average="macro"))
    )


def test_folds_predict_only_later_votes():
    for earlier, later in folds(Votes(np.arange(40) % 2, np.arange(40), np.zeros(40))):
        assert set(earlier.person) == set(later.person) == {0, 1}
        assert earlier.temperature.max() < later.temperature.min()
