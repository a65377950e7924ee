import hashlib
import json

import pytest
from scipy import stats

from foundation.messages import InputError
from lab.engine import data as limits
from lab.engine.catalogue import NAMES, model_named
from lab.engine.data import read_data
from lab.engine.experiment import check_time, plan, run
from lab.engine.summary import estimate, measures_shown
from tests.lab.runs.dice import DICE, throw

DATA = read_data(DICE, DICE.example())


def test_an_interval_is_students():
    values = [2.0, 3.5, 1.0, 8.0]
    found = estimate([*values, None])
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found["low"], found["high"]) == pytest.approx(expected)
    assert (found["mean"], found["count"]) == (3.625, 4)


def test_one_value_has_no_interval_and_a_shares_stays_within_bounds():
    assert estimate([4.0])["margin"] is None
    assert estimate([None]) is None
    found = estimate([0.1, 0.9], is_share=True)
    assert (found["low"], found["high"]) == (0, 1)


def test_cases_share_their_seeds_so_differences_are_paired():
    experiment = plan(DICE, {}, {"bonus": "0,10", "doubled": "all"}, 8, 5)
    assert [tuple(case.values()) for case in experiment.cases()] == [
        *((0, False), (10, False), (0, True), (10, True))
    ]
    first, bonus, doubled, _both = summaries = run(experiment, DATA)
    dice = [throw(seed) for seed in experiment.seeds()]
    assert first["repeats"]["total"] == dice
    assert first["differences"] == {}
    assert bonus["figures"]["total"]["margin"] > 0
    assert (bonus["differences"]["total"]["low"], bonus["differences"]["total"]["high"]) == (10, 10)
    expected = stats.ttest_rel([2 * die for die in dice], dice).confidence_interval()
    difference = doubled["differences"]["total"]
    assert (difference["low"], difference["high"]) == pytest.approx(expected)
    means = [point["mean"] for point in bonus["courses"]["sum"]["lines"]["points"]]
    assert means == [sum(dice) / 8, sum(dice) / 8 + 10]
    assert first["figures"]["even"]["count"] == sum(die % 2 == 0 for die in dice) < 8
    assert measures_shown(DICE, summaries) == ["total", "high", "even"]
    assert json.loads(json.dumps(summaries, allow_nan=False)) == summaries


def test_more_repeats_extend_the_seeds_and_another_seed_shares_none():
    few, many, other = (
        plan(DICE, repeats=n, seed=s).seeds() for n, s in ((3, 0), (99, 0), (99, 1))
    )
    assert few == many[:3]
    assert few[0] == 0
    assert len({*many, *other}) == 198


def test_progress_only_rises_and_each_cases_first_repeat_is_kept():
    steps, kept = [], []
    experiment = plan(DICE, {}, {"bonus": [1, 2]}, 2, 7)
    run(experiment, DATA, lambda *step: steps.append(step), lambda *both: kept.append(both))
    assert steps == sorted(steps)
    assert (steps[0], steps[1], steps[-1]) == ((0, 400), (50, 400), (400, 400))
    totals = [(number, outcome.figures["total"]) for number, outcome in kept]
    assert totals == [(1, throw(7) + 1), (2, throw(7) + 2)]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"settings": {"bonus": 101}}, "from 0 to 100"),
        ({"settings": {"bonsu": 1}}, "Is it “bonus”"),
        ({"sweeps": {"bonus": "1,1"}}, "two or more"),
        ({"sweeps": {"bonus": [1, 500]}}, "from 0 to 100"),
        ({"sweeps": {"bonus": "1..40", "doubled": "all"}}, "80 cases"),
        ({"sweeps": {"bonus": "20..39"}, "repeats": 101}, "100 repeats at most"),
        ({"repeats": 0}, "“repeats” must be from 1"),
        ({"seed": -1}, "“seed” must be from 0"),
        ({"sweeps": {"bonus": "12..14"}}, "Unlucky"),
        ({"sweeps": {"bonus": "20,40"}, "repeats": 61}, "61 minutes, and the limit is 60"),
    ],
)
def test_what_cannot_run_is_refused_before_it_starts(asked, cause):
    with pytest.raises(InputError, match=cause):
        check_time(plan(DICE, **asked), DATA)


def test_only_the_tables_that_are_read_count(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 12)
    table = b"points\n2\n3\n"
    data = read_data(DICE, {"Extra (1).CSV": table, "notes.txt": b"x" * 99})
    assert data.value == 5
    assert data.digests == {"Extra (1).CSV": hashlib.sha256(table).hexdigest()}
    with pytest.raises(InputError, match="up to 40 tables"):
        read_data(DICE, {"extra.csv": table + b"4\n"})
    with pytest.raises(InputError, match="None of these files"):
        read_data(DICE, {"extras.csv": table})


@pytest.mark.parametrize("name", NAMES)
def test_every_preset_is_within_the_limits(name):
    model = model_named(name)
    data = read_data(model, model.example())
    assert model.presets
    for preset in model.presets.values():
        assert check_time(plan(model, preset.settings, preset.sweeps, preset.repeats), data) > 0
