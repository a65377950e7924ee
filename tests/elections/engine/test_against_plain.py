"""The fast rules against their plain twins, and both against brute force."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import count as count_up
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.counting import all_winning_sets, count, winners
from elections.engine.deadline import Deadline
from elections.engine.method import Method, TieOrder
from elections.engine.plain import RULES, plain_winners
from elections.engine.plain.election import Election
from elections.engine.profile import Option, Profile
from elections.engine.result import Count
from tests.elections.engine.strategies import every_kind, profiles

KINDS, SMALL_KINDS = every_kind(7), every_kind(4)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=100)
@given(data=st.data())
def test_fast_rule_agrees_with_the_plain_one(kind, data):
    profile, method = data.draw(KINDS[kind])
    result = count(profile, method)
    assert set(result.winners) == winners(profile, method) == plain_winners(profile, method)
    assert result.cost <= (method.seats or method.budget)
    assert Count.from_json(json.loads(json.dumps(result.to_json()))) == result


@pytest.mark.parametrize("kind", SMALL_KINDS)
@settings(max_examples=60)
@given(data=st.data())
def test_a_reported_tie_and_all_winning_sets_are_those_of_all_tie_orders(kind, data):
    profile, method = data.draw(SMALL_KINDS[kind])
    results = {
        plain_winners(profile, replace(method, ties=replace(method.ties, drawn=lot)))
        for lot in permutations(profile.positions)
    }
    assert count(profile, method).tie == (len(results) > 1)

    election, expected = Election(profile, method, Deadline()), set()
    for election.options in map(list, permutations(election.options)):  # noqa: B020
        expected.add(frozenset(RULES[method.rule](election)))
    assert set(map(frozenset, all_winning_sets(profile, method))) == expected


def one_run_by_the_book(profile, share, order):
    """Voter by voter, every price afresh. Returns each winner's payment per point."""
    voters = [marks for marks, weight in profile.ballots for _ in range(weight)]
    money, payments = [Fraction(share)] * len(voters), {}

    def payment(option):
        cost = profile.options[option].cost
        backers = [(money[v], marks[option]) for v, marks in enumerate(voters) if option in marks]
        for cap in sorted({held / points for held, points in backers}):
            if sum(min(held, cap * points) for held, points in backers) >= cost:
                given = sum(held for held, points in backers if held < cap * points)
                return (cost - given) / sum(p for held, p in backers if held >= cap * p)
        return None

    while offers := {c: p for c in order if c not in payments and (p := payment(c))}:
        best = min(offers, key=lambda c: offers[c] / profile.options[c].cost)
        payments[best] = offers[best]
        money = [
            max(0, m - offers[best] * v.get(best, 0)) for m, v in zip(money, voters, strict=True)
        ]
    return {profile.options[c].id: paid for c, paid in payments.items()}


@settings(max_examples=100)
@given(
    st.booleans().flatmap(lambda points: profiles(5, points, costs=(40, 60, 60, 90, 120))),
    st.sampled_from([100, 150, 210]),
)
def test_skipping_shares_gives_what_trying_every_share_gives(profile, budget):
    method = Method("mes", budget=Fraction(budget), completion="add1")
    order = [profile.positions[c] for c in Election(profile, method, Deadline()).options]
    for share in count_up(budget // profile.voters):
        run = one_run_by_the_book(profile, share, order)
        if sum(profile.options[profile.positions[c]].cost for c in run) > budget:
            break
        expected = share, list(run.items())
        if len(run) == sum(votes > 0 for votes in profile.votes):
            break
    result = count(profile, method)
    assert (result.share, [(s.option, s.value) for s in result.steps]) == expected
    assert plain_winners(profile, method) == set(result.winners)


@pytest.mark.parametrize("completion", ["none", "add1"])
@settings(max_examples=40)
@given(
    profiles(4, costs=[k * 10**22 + d for k in (2, 3, 6) for d in (-1, 0, 1)]), st.integers(-1, 1)
)
def test_amounts_too_close_for_floats_are_told_apart(completion, profile, nudge):
    budget = Fraction(12 * 10**22 + nudge)
    limits = {"parks": Fraction(6 * 10**22)} if nudge else {}
    method = Method("mes", budget=budget, completion=completion, category_limits=limits)
    assert set(count(profile, method).winners) == plain_winners(profile, method)


def test_a_tie_that_lasts_a_billion_steps_is_counted():
    options = [Option(name, Fraction(6 * 10**8)) for name in "abcd"]
    profile = Profile.of(options, ["abc", "ab", "ac", "a", "d", "", "", "", "", ""])
    method = Method(
        "mes", budget=Fraction(13 * 10**8), completion="add1", ties=TieOrder(drawn=("c",))
    )
    result = count(profile, method)
    assert (result.winners, result.tie) == (("a", "c"), True)


@pytest.mark.parametrize("rule", ["pav", "cc"])
@pytest.mark.parametrize("seed", range(4))
def test_search_finds_the_committee_that_brute_force_finds(rule, seed):
    chance = random.Random(seed)
    ids = [str(n) for n in range(13)]
    profile = Profile.of(ids, [chance.sample(ids, chance.randint(1, 4)) for _ in range(40)])
    method = Method(rule, seats=5)
    assert set(count(profile, method).winners) == plain_winners(profile, method)
