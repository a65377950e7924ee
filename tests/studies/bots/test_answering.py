import numpy as np
import pytest
from scipy import stats

from studies.bots.bot import Bot
from studies.definition.design import Design
from studies.engine.differences import independent
from studies.questions import leaning

SCALE = {"name": "trust", "items": ["a", "b", "c"], "reversed": ["c"]}


def bots(number, label="", values=None, effects=(), careless=0):
    behaviour = {"effects": effects, "careless": careless}
    design = Design(title="T", scales=[SCALE], bots=behaviour)
    for index in range(number):
        bot = Bot(design, f"{label}/{index}")
        bot.values = values or {}
        yield bot


def items(people):
    return np.array([[bot.tendency(name) for name in "abc"] for bot in people])


def test_tendencies_are_standard_normal_and_a_reversed_item_runs_the_other_way():
    table = items(bots(500))
    assert stats.kstest(table[:, 0], "norm").pvalue > 0.01
    assert np.corrcoef(table.T)[0, 1:] == pytest.approx([0.7, -0.7], abs=0.07)


def test_an_effect_on_a_scale_moves_its_score_by_that_many_deviations_in_its_arm_alone():
    effects = [{"variable": "trust", "shift": 0.5, "when": [{"variable": "arm", "value": "x"}]}]
    plain, other, planted = (
        items(bots(400, values={"arm": arm}, effects=given)) @ [1, 1, -1]
        for arm, given in (("x", ()), ("y", effects), ("x", effects))
    )
    assert (plain == other).all()
    assert (planted - plain).mean() / plain.std() == pytest.approx(0.5, abs=0.04)


def test_an_effect_on_one_condition_leaves_the_other_alone():
    (plain,), (bot,) = bots(1), bots(1, effects=[{"variable": "a__hot", "shift": 1}])
    bot.condition = "hot"
    assert bot.tendency("a") == pytest.approx(plain.tendency("a__hot") + 1)
    assert bot.tendency("a__cold") == plain.tendency("a__cold")


def test_with_no_effect_planted_one_is_found_about_one_time_in_twenty():
    ratings = [leaning.place(bot, "a", 7) for bot in bots(300 * 2 * 15, careless=0.05)]
    found = sum(independent(*arms).means.p < 0.05 for arms in np.reshape(ratings, (300, 2, 15)))
    least, most = stats.binom.interval(0.99, 300, 0.05)
    assert least <= found <= most
