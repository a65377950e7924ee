import random
from math import exp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.virtual.learning import PRIOR_SD, Trial, hold_out, learn
from elections.engine.virtual.pairs import Comparison, next_pair
from elections.engine.virtual.voting import Approves, approved

VALUES = {"price": [5.0, 9.0, 14.0, 25.0], "out": [False, True], "food": ["a", "b", "c"]}


def worth(profile):
    food = {"a": 3, "b": 0, "c": -2}.get(profile.get("food"), 0)
    return -0.3 * profile.get("price", 0) + 2.5 * profile.get("out", 0) + food


def taught(number, choose, values=VALUES):
    answers = []
    while len(answers) < number and (pair := next_pair(values, answers, str(len(answers)))):
        answers.append(Comparison(*pair, choose(*pair)))
    return answers


def truthful(first, second):
    return float(worth(first) > worth(second))


@pytest.mark.parametrize("seed", range(4))
def test_the_weights_are_those_of_scikit_learn(seed):
    from sklearn.linear_model import LogisticRegression

    chance = random.Random(seed)

    def noisy(first, second):
        lean = 1 / (1 + exp(worth(second) - worth(first)))
        return 0.5 if chance.random() < 0.15 else float(chance.random() < lean)

    def row(p):
        return np.array(
            [p.get("price", 0) / 20, p.get("out", 0), *(p.get("food") == x for x in "abc")]
        )

    answers = taught(40, noisy if seed else truthful)
    gaps = [PRIOR_SD * (row(each.first) - row(each.second)) for each in answers]
    shares = [each.for_first for each in answers]
    peer = LogisticRegression(fit_intercept=False, solver="newton-cg", tol=1e-10)
    peer.fit(gaps * 2, [1] * 40 + [0] * 40, shares + [1 - share for share in shares])
    w = learn(answers).weights
    ours = [w["price"] * 20, w["out"], w["food=a"], w["food=b"], w["food=c"]]
    assert ours == pytest.approx(PRIOR_SD * peer.coef_[0], abs=1e-5)


@settings(max_examples=15)
@given(st.lists(st.sampled_from([0, 0.5, 1]), min_size=1, max_size=12), st.floats(1e-3, 1e6))
def test_units_sides_and_order_do_not_matter(choices, unit):
    def converted(profile):
        return {k: v * unit + 7 if k == "price" else v for k, v in profile.items()}

    said = iter(choices)
    answers = taught(len(choices), lambda *pair: next(said))
    mirrored = [
        Comparison(converted(x.second), converted(x.first), 1 - x.for_first) for x in answers[::-1]
    ]
    model, other = learn(answers), learn(mirrored)
    for x in answers:
        assert other.lead(converted(x.first), converted(x.second)) == pytest.approx(
            model.lead(x.first, x.second), abs=1e-4
        )


def test_a_steady_taste_is_predicted_and_is_clear():
    answers = taught(30, truthful)
    trial = hold_out(answers)
    assert trial.tested == 30
    assert trial.right >= 25
    assert trial.beats_a_coin
    cheap, dear = {"price": 5.0}, {"price": 25.0}
    assert learn(answers).is_clear(cheap, dear)
    assert not learn([Comparison(cheap, dear, 1)]).is_clear(cheap, dear)


def test_an_answer_never_helps_to_predict_itself():
    unrelated = [Comparison({f"f{n}": True}, {f"f{n}": False}, 1) for n in range(12)]
    assert all(learn(unrelated).lead(x.first, x.second) > 0 for x in unrelated)
    assert hold_out([*unrelated, Comparison({"f0": 2.0}, {"f0": 2.0}, 0.5)]) == Trial(0, 12)


def test_beating_a_coin_takes_nine_of_ten():
    # 11 of 1,024 runs of ten tosses have nine heads or more, and 56 have eight or more.
    assert [Trial(n, 10).beats_a_coin for n in (8, 9)] == [False, True]
    assert not Trial(0, 0).beats_a_coin


def test_no_pair_is_asked_twice():
    # Each feature alone, both together, and one against the other.
    assert len(taught(99, truthful, {"a": [False, True], "b": [False, True]})) == 4
    assert next_pair({"a": [1.0]}, [], "") is None


def test_approving():
    options = {name: {"x": x} for name, x in zip("abcde", (0.0, 1.0, 3.0, 5.0, 6.0), strict=True)}
    assert approved({"x": 1}, options, Approves.ABOVE_AVERAGE) == ["e", "d"]
    assert approved({"x": -1}, options | {"f": {"x": 0.0}}, Approves.BEST) == ["a", "f"]
    assert approved({"y": 1}, options, Approves.BEST) == []
