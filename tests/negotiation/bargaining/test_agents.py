import math
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from negotiation.engine import bargaining
from negotiation.engine.agents import AGENTS
from negotiation.engine.bargaining import everyone_else, negotiate, negotiate_many, reply
from negotiation.engine.bidders import Bidders
from negotiation.engine.opponents import opponent_of
from tests.negotiation.factories import prefer

BUYER = prefer([1], range(100, -1, -1))
SELLER = prefer([1], range(101))
OUTCOMES = list(product(range(4), range(3), range(3)))


def anyone(lot, reservations=(0, 0, 0.4, 0.8)):
    """Heights so varied that no two outcomes tie."""
    curves = ([lot.randint(1, 10**6) for _ in range(levels)] for levels in (4, 3, 3))
    weights = [lot.randint(1, 99) for _ in range(3)]
    return prefer(weights, *curves, reservation=lot.choice(reservations))


def plainly(people, agents, deadline, opener):
    """The documented rule, over a list of every outcome, in fractions."""
    offers = []
    for made in range(deadline + 1):
        me, agent = people[(opener + made) % 2], agents[(opener + made) % 2]
        room = 1 - max(me.reservation, min(map(me.utility, OUTCOMES)))
        had, time = [me.utility(offer) for offer in offers[::-2]], Fraction(made, deadline)
        gained = (max(had) - had[-1]) / room if had else 0
        share = {
            "boulware": time**5,
            "linear": time,
            "conceder": math.sqrt(time),
            "tit_for_tat": gained + time / 10 if time < 1 else 1,
        }[agent]
        demand = 1 - room * Fraction(math.floor(min(share, 1) * 1000 + 1e-9), 1000)
        if had and had[0] >= demand:
            return tuple(offers), offers[-1]
        offers.append(min((o for o in OUTCOMES if me.utility(o) >= demand), key=me.utility))
    return tuple(offers[:-1]), None


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(0, 10**6),
    st.tuples(*[st.sampled_from(list(AGENTS))] * 2),
    st.integers(2, 12),
    st.integers(0, 1),
)
def test_agents_follow_the_documented_rule(seed, agents, deadline, opener):
    lot = Random(seed)
    people = anyone(lot), anyone(lot)
    session = negotiate(*people, *agents, deadline, seed, opener)
    assert (session.offers, session.outcome) == plainly(people, agents, deadline, opener)
    if session.outcome:
        assert all(one.utility(session.outcome) >= one.reservation for one in people)


def test_two_steady_agents_meet_in_the_middle_and_a_tough_one_takes_more():
    session = negotiate(SELLER, BUYER, "linear", "linear", 10, opener=0)
    assert [price for (price,) in session.offers] == [100, 10, 80, 30, 60, 50]
    assert session.outcome == (50,)
    assert negotiate(SELLER, BUYER, "boulware", "conceder", 20).outcome[0] > 75


def test_tit_for_tat_returns_a_concession_and_not_a_refusal():
    seller = Bidders.of([SELLER])
    assert reply(seller, "tit_for_tat", [(0,), (100,), (0,)], 30) == (99,)
    assert reply(seller, "tit_for_tat", [(0,), (100,), (20,)], 30) == (79,)


@pytest.mark.parametrize("agents", [("tit_for_tat", "boulware"), ("conceder", "tit_for_tat")])
@pytest.mark.parametrize("opener", [0, 1])
def test_many_pairs_end_as_each_would_alone(agents, opener, monkeypatch):
    monkeypatch.setattr(bargaining, "_PAIRS_AT_ONCE", 7)
    lot = Random(3)
    people = [anyone(lot, (0, 0.85)) for _ in range(5)]
    side = Bidders.of(people)
    deals = negotiate_many(side, side, everyone_else(5), *agents, 9, opener=opener)
    shares = bargaining.integrativeness(side, side, deals)
    assert 0 < deals.agreed.sum() < 20
    for row, pair in enumerate(deals.pairs):
        both = [people[place] for place in pair]
        alone = negotiate(*both, *agents, 9, opener=opener)
        assert deals.offers[row] == len(alone.offers)
        assert tuple(deals.outcomes[row]) == (alone.outcome or (-1, -1, -1))
        gets = [p.utility(alone.outcome) if alone.outcome else p.reservation for p in both]
        assert deals.utilities[row].tolist() == pytest.approx(gets)
        better = sum(
            both[0].utility(o) > gets[0] and both[1].utility(o) > gets[1] for o in OUTCOMES
        )
        expected = 1 - better / 36 if alone.outcome else math.nan
        assert shares[row] == pytest.approx(expected, nan_ok=True)
    monkeypatch.setattr(bargaining, "_MOST_LISTED", 0)
    np.testing.assert_allclose(bargaining.integrativeness(side, side, deals), shares)


@pytest.mark.parametrize(("issues", "levels"), [(12, 10), (4, 1500)])
def test_among_a_trillion_outcomes_an_offer_just_meets_the_demand(issues, levels):
    lot = Random(1)
    person = prefer(
        [1] * issues, *([0, *lot.sample(range(9999), levels - 1)] for _ in range(issues))
    )
    ladder = Bidders.of([person]).ladder[0]
    for rung in 0, 250, 500, 750:
        assert -1e-12 <= person.utility(ladder[rung]) - (1 - rung / 1000) < 1e-3


def test_an_opponent_takes_only_the_order_of_a_persons_levels():
    opponent = opponent_of(prefer([90, 10], [5, 80, 20], [1, 1]), Random(1))
    assert opponent == opponent_of(prefer([1, 99], [0, 9, 8], [7, 7], reservation=0.5), Random(1))
    assert opponent.curves[0][0] > opponent.curves[0][2] > opponent.curves[0][1]


def test_an_unknown_agent_and_an_impossible_deadline_are_refused_by_name():
    with pytest.raises(InputError, match="no agent called “bully”"):
        negotiate(SELLER, BUYER, "bully", "bully")
    with pytest.raises(InputError, match="deadline"):
        negotiate(SELLER, BUYER, deadline=0)
