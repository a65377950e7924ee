import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from negotiation.engine import pairs, pareto, salary, solving
from negotiation.engine.scenario import Domain, Issue, Preferences

shapes = st.lists(st.integers(1, 4), min_size=1, max_size=4)


def numbers(count):
    """Few values, so that ties are common."""
    return st.lists(st.integers(0, 3), min_size=count, max_size=count).filter(any)


def parties(shape, reservations=(0, 0, 0.25, 0.5, 0.75, -0.5)):
    curves = st.tuples(*map(numbers, shape))
    return st.builds(Preferences, numbers(len(shape)), curves, st.sampled_from(reservations))


def listed(a, b):
    def utility(party, outcome):
        parts = zip(party.weights, party.curves, outcome, strict=True)
        return sum(w * curve[at] / max(curve) for w, curve, at in parts) / sum(party.weights)

    return {o: (utility(a, o), utility(b, o)) for o in product(*map(range, a.shape))}


@settings(max_examples=100)
@given(shapes.flatmap(lambda shape: st.tuples(parties(shape), parties(shape))), st.randoms())
def test_frontier_rules_and_integrativeness_agree_with_listing_every_outcome(both, chance):
    a, b = both
    every = listed(a, b)
    seen = set(every.values())
    optimal = {u for u in seen if not any(v != u and v[0] >= u[0] and v[1] >= u[1] for v in seen)}
    points = solving.frontier(a, b)
    assert [point.utilities for point in points] == sorted(optimal)
    for point in points:
        assert point.outcome == min(o for o, u in every.items() if u == point.utilities)

    gains = {o: (x - a.reservation, y - b.reservation) for o, (x, y) in every.items()}
    hopes = [max((g[i] for g in gains.values() if min(g) >= 0), default=0) for i in (0, 1)]
    scores = {
        "nash": lambda x, y: x * y,
        "kalai_smorodinsky": lambda x, y: min(x / hopes[0], y / hopes[1]),
        "greatest_sum": lambda x, y: x + y,
    }
    for rule, score in scores.items():
        ranked = {o: score(*g) for o, g in gains.items() if min(g) > 0}
        found = solving.solve(a, b, rule)
        if not ranked:
            assert found == solving.Solution(None, 0)
            continue
        top = max(ranked.values())
        best = [o for o in ranked if ranked[o] == top and every[o] in optimal]
        assert found.point.outcome in best
        assert found.point.utilities == every[found.point.outcome]
        assert found.tied == len(best) - 1
        assert min(gains[found.point.outcome]) == max(min(gains[o]) for o in best)
        assert solving.solve(b, a, rule).point.outcome == found.point.outcome

    outcome, (x, y) = chance.choice(list(every.items()))
    better = sum(u > x and v > y for u, v in every.values())
    assert solving.integrativeness(a, b, outcome) == pytest.approx(1 - better / len(every))


def test_a_lot_between_mirrored_deals_favours_neither_side():
    worker = Preferences([1], [range(10)])
    drawn = [solving.solve(worker, worker.as_boss(), seed=s).point.outcome for s in range(100)]
    assert set(drawn) == {(4,), (5,)}
    assert 35 <= drawn.count((4,)) <= 65


def test_ties_are_counted_without_listing_the_outcomes():
    indifferent = Preferences([1] * 50, [[1] * 10] * 50)
    assert solving.solve(indifferent, indifferent).tied == 10**50 - 1


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_BYTES_ADDED"])
def test_a_frontier_past_the_limit_is_refused(monkeypatch, limit):
    a = Preferences([1, 10, 100], [range(10)] * 3)
    assert len(pareto.Frontier(a, a.as_boss())) == 1000
    monkeypatch.setattr(pareto, limit, 20_000)
    with pytest.raises(InputError, match="too many deals"):
        solving.solve(a, a.as_boss())


def test_toughness_of_flat_rising_and_empty_curves():
    assert solving.toughness([1] * 10) == 5.5
    assert solving.toughness(range(10)) == pytest.approx(7.333, abs=1e-3)
    with pytest.raises(InputError, match="Every level is worth 0"):
        solving.toughness([0] * 10)


@settings(max_examples=40)
@given(shapes.flatmap(lambda shape: st.lists(parties(shape, [0]), min_size=2, max_size=3)))
def test_mean_nash_is_the_exact_mean_over_bosses_and_tied_outcomes(people):
    found = pairs.mean_nash([p.weights for p in people], [p.curves for p in people])
    for at, worker in enumerate(people):
        means, tied = [], 0
        for boss in people[:at] + people[at + 1 :]:
            every = listed(worker, boss.as_boss())
            if top := max(x * y for x, y in every.values()):
                best = [(*np.add(o, 1), x, y) for o, (x, y) in every.items() if x * y == top]
                means.append(np.array(best, float).mean(axis=0))
                tied += len(best) > 1
        row = [*found.levels[at], found.worker_utility[at], found.boss_utility[at]]
        assert (found.deals[at], found.tied[at]) == (len(means), tied)
        assert row == pytest.approx(np.mean(means, axis=0)) if means else np.isnan(row).all()


def test_identical_even_people_meet_in_the_middle_however_many_there_are():
    found = pairs.mean_nash(np.ones((60, 3)), np.tile(np.arange(10), (60, 3, 1)))
    assert found.levels == pytest.approx(5.5)
    assert set(found.tied) == {59}


ONE = Preferences([1], [[0, 1]])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Domain(()), "at least one issue"),
        (lambda: Domain((Issue("a b", ("x",)), Issue("a  b", ("x",)))), "Two issues"),
        (lambda: Domain(tuple(Issue(str(n), ("x",)) for n in range(101))), "up to 100 issues"),
        (lambda: Issue(" ", ("x",)), "needs a name"),
        (lambda: Issue("Pay", ()), "Pay has no levels"),
        (lambda: Issue("Pay", ("x", "x ")), "level x twice"),
        (lambda: Issue("Pay", ("x" * 301,)), "too long"),
        (lambda: Issue("Pay", ("x\0",)), "cannot be shown"),
        (lambda: Preferences([0], [[1]]), "Every weight is 0"),
        (lambda: Preferences([2, -1], [[1], [1]]), "less than 0"),
        (lambda: Preferences([1, 1], [[1], [0, 0]]), "issue #2 is worth 0"),
        (lambda: Preferences([1], [[1], [1]]), "a weight and a curve"),
        (lambda: Preferences([1], [[1]], 2), "reservation value"),
        (lambda: solving.solve(ONE, Preferences([1], [[1]])), "different issues"),
        (lambda: solving.solve(ONE, ONE, "best"), "no rule called best"),
        (lambda: pairs.mean_nash([[1]], [[[1]]]), "two people"),
        (lambda: pairs.mean_nash([[1], [1]], [[[1]], [[0]]]), "Every curve"),
        (lambda: pairs.mean_nash([[1] * 9] * 2, [[[1] * 10] * 9] * 2), "too many"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_float_counts_as_the_decimal_it_prints_as():
    assert Preferences([0.1, 0.2], [[1], [1]]).worth == ((Fraction(1, 3),), (Fraction(2, 3),))


def test_the_salary_domain_has_the_papers_levels_in_any_currency():
    ends = [(i.levels[0], i.levels[-1], len(i.levels)) for i in salary.domain("eur").issues]
    assert ends == [
        ("€70,000", "€160,000", 10),
        ("5 days", "14 days", 10),
        ("€50,000", "€140,000", 10),
    ]


def test_the_example_in_the_docs_holds():
    page = (Path(__file__).parents[3] / "docs/negotiation-engine.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
