from collections import Counter
from itertools import pairwise, permutations
from threading import Barrier

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studies.actions import enrolling
from studies.actions.ending import drop_the_absent, end, withdraw
from studies.actions.enrolling import enrol
from studies.definition.arms import Factor
from studies.engine.randomising import next_in_blocks
from studies.models import Participant
from tests.foundation.access.factories import at_once
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, CONSENT, Person, asking, reading

BY_ARM = reading("pet", text="A {{ pet }}.")


def factor(name, conditions):
    return {"name": name, "conditions": [{"name": letter} for letter in conditions]}


def sequence(weights, seed, length):
    drawn = []
    for _ in range(length):
        drawn.append(next_in_blocks(weights, Counter(drawn), seed))
    return drawn


@given(st.lists(st.integers(1, 3), min_size=1, max_size=4), st.text(max_size=3), st.data())
def test_every_block_is_balanced_and_places_given_up_are_filled_first(shares, seed, data):
    weights, size = dict(enumerate(shares)), sum(shares)
    drawn = sequence(weights, seed, 3 * size)
    assert all(Counter(drawn[at : at + size]) == weights for at in range(0, 3 * size, size))
    gone = data.draw(st.sets(st.integers(0, 3 * size - 1)))
    held = Counter(level for place, level in enumerate(drawn) if place not in gone)
    for _ in gone:
        held[next_in_blocks(weights, held, seed)] += 1
    assert held == Counter(drawn)


def test_each_order_of_a_block_is_about_as_likely():
    drawn = "".join(sequence(dict.fromkeys("abc", 1), "seed", 1800))
    blocks = Counter(drawn[at : at + 3] for at in range(0, 1800, 3))
    assert len(blocks) == 6
    assert sum((n - 100) ** 2 / 100 for n in blocks.values()) < 20.5  # Chi-squared, 5 df, p = .001
    assert drawn[:30] != "".join(sequence(dict.fromkeys("abc", 1), "other", 30))


@pytest.mark.parametrize("size", range(2, 13))
def test_each_condition_is_in_each_place_and_after_each_other_equally_often(size):
    names = "abcdefghijkl"[:size]
    orders = Factor.model_validate(factor("f", names)).orders()
    times = len(orders) // size
    assert all(Counter(place) == dict.fromkeys(names, times) for place in zip(*orders, strict=True))
    followers = Counter(pair for order in orders for pair in pairwise(order))
    assert followers == dict.fromkeys(permutations(names, 2), times)


def test_arms_and_orders_are_crossed_evenly_and_modes_are_kept_apart(db):
    trial = Trial(BY_ARM, arms=ARMS, within=[factor("f", "ab"), factor("g", "cd")])
    people = []
    for _ in range(16):
        people.append(enrol(trial.version, "real"))
        enrol(trial.version, "preview", "left")
    cells = Counter((p.arm, *p.orders["f"], *p.orders["g"]) for p in people)
    assert list(cells.values()) == [2] * 8


@pytest.mark.parametrize("way", ["dropped", "screened_out", "withdrawn"])
def test_a_leavers_place_goes_to_the_next_arrival_and_stays_on_record(db, way):
    trial = Trial(reading("a", arms=["a"]), reading("all"), arms=[{"name": n} for n in "abcdef"])
    first = enrol(trial.version, "real")
    withdraw(first) if way == "withdrawn" else end(first, way)
    first.refresh_from_db()
    assert first.assigned_at
    assert [enrol(trial.version, "real").arm == first.arm for _ in "ab"] == [True, False]


def test_the_absent_are_dropped_and_may_come_back_to_their_arm(db):
    trial = Trial(BY_ARM, arms=ARMS, minutes=20)
    gone, slow = Person(trial), Person(trial)
    arm = gone.row.arm
    gone.stay_away(41 * 60)
    slow.stay_away(39 * 60)
    drop_the_absent()
    assert (gone.row.status, slow.row.status) == ("dropped", "active")
    assert Person(trial).row.arm == arm
    gone.send()
    assert (gone.row.status, gone.row.arm) == ("completed", arm)
    assert Person(trial).row.arm != arm


def test_the_arm_is_drawn_after_consent_and_screening(db):
    young = [{"variable": "age", "test": "below", "value": 18}]
    only_cats = reading("cats", show_if=[{"variable": "pet", "value": "cat"}])
    trial = Trial(
        CONSENT, asking("about", "age", screen_out_if=young), only_cats, BY_ARM, arms=ARMS
    )
    child, *adults = (Person(trial) for _ in range(3))
    for person in (child, *adults):
        person.send(consent="yes")
        assert person.row.assigned_at is None
        person.send(age=12 if person is child else 30)
    assert (child.row.status, child.row.arm) == ("screened_out", "")
    assert {p.row.arm: p.page for p in adults} == {"left": "cats", "right": "pet"}


@pytest.mark.parametrize("is_locked", [True, False])
def test_arrivals_at_one_moment_are_balanced_but_not_without_the_lock(
    transactional_db, monkeypatch, is_locked
):
    trial = Trial(BY_ARM, arms=ARMS)
    arrive = enrol
    if not is_locked:
        all_have_counted = Barrier(6)

        def draw_together(*arguments):
            all_have_counted.wait(20)
            return next_in_blocks(*arguments)

        monkeypatch.setattr(enrolling, "next_in_blocks", draw_together)
        monkeypatch.setattr(enrolling, "lock_study", lambda study: None)
        arrive = enrol.__wrapped__
    at_once(*[lambda: arrive(trial.version, "real")] * 6)
    arms = Counter(Participant.objects.values_list("arm", flat=True))
    assert list(arms.values()) == ([3, 3] if is_locked else [6])
