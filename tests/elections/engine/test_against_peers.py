"""Generated elections, against pabutools and abcvoting."""

from dataclasses import replace
from fractions import Fraction

import pytest
from abcvoting import abcrules, preferences, properties
from hypothesis import given, settings
from hypothesis import strategies as st
from pabutools import election as pb
from pabutools.rules import method_of_equal_shares
from pabutools.tiebreaking import TieBreakingRule

from elections.engine import proportionality
from elections.engine.counting import all_winning_sets, count
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.method import Method
from elections.engine.plain.election import Election
from elections.engine.profile import Option, Profile
from elections.engine.rules import FURTHER_ALGORITHMS
from elections.engine.second_count import ABCVOTING_RULES, second_count
from tests.elections.engine.strategies import profiles

# Two camps, the larger of which takes every seat under "most votes".
CAMPS = Profile.of("abcde", ["abc", "de", "d", "ab"], [6, 3, 1, 1])


def for_abcvoting(profile):
    theirs = preferences.Profile(len(profile.options))
    for marks, weight in profile.ballots:
        theirs.add_voters([list(marks)] * weight)
    return theirs


def named(profile, committees):
    return {frozenset(profile.options[c].id for c in committee) for committee in committees}


@pytest.mark.parametrize("rule", ABCVOTING_RULES)
@settings(max_examples=40)
@given(profiles().filter(lambda profile: all(profile.votes)), st.integers(1, 6))
def test_tied_committees_are_abcvotings(rule, profile, seats):
    seats = min(seats, len(profile.options))
    rule_id, algorithm = ABCVOTING_RULES[rule]
    algorithm = algorithm.replace("pulp-highs", "brute-force")
    theirs = abcrules.compute(
        rule_id, for_abcvoting(profile), seats, algorithm=algorithm, resolute=False
    )
    ours = all_winning_sets(profile, Method(rule, seats=seats))
    assert set(map(frozenset, ours)) == named(profile, theirs)


@settings(max_examples=60)
@given(profiles(points=True, costs=(2, 3, 4, 6)), st.integers(4, 20))
def test_equal_shares_with_points_is_pabutools_with_points_times_cost(profile, budget):
    method = Method("mes", budget=Fraction(budget), completion="none")
    order = Election(profile, method, Deadline()).options
    projects = [pb.Project(option.id, int(option.cost)) for option in profile.options]
    ballots = [
        pb.CardinalBallot({projects[c]: points * projects[c].cost for c, points in marks.items()})
        for marks, weight in profile.ballots
        for _ in range(weight)
    ]
    theirs = method_of_equal_shares(
        pb.Instance(projects, budget_limit=budget),
        pb.CardinalProfile(ballots),
        sat_class=pb.Additive_Cardinal_Sat,
        tie_breaking=TieBreakingRule(lambda _instance, _profile, p: order.index(p.name)),
    )
    assert set(count(profile, method).winners) == {project.name for project in theirs}


@pytest.mark.parametrize(
    ("ours", "theirs", "options"),
    [
        (proportionality.jr_violation, properties.check_JR, {}),
        (proportionality.pjr_violation, properties.check_PJR, {"algorithm": "brute-force"}),
        (proportionality.ejr_violation, properties.check_EJR, {"algorithm": "brute-force"}),
        (proportionality.ejr_plus_violation, properties.check_EJR_plus, {}),
    ],
)
@settings(max_examples=120)
@given(profiles(7), st.data())
def test_proportionality_checks_are_abcvotings(ours, theirs, options, profile, data):
    committee = data.draw(st.sets(st.sampled_from(range(len(profile.options))), min_size=1))
    [winners] = named(profile, [committee])
    holds = ours(profile, winners, len(winners)) is None
    assert holds == theirs(for_abcvoting(profile), committee, **options)


def test_pjr_can_hold_where_ejr_fails():
    # All four agree on x and y, and have four winners between them, but only one each.
    profile = Profile.of("abcdxy", ["axy", "bxy", "cxy", "dxy"])
    assert proportionality.pjr_violation(profile, "abcd", 4) is None
    assert proportionality.ejr_violation(profile, "abcd", 4).voters == 4


@settings(max_examples=100)
@given(profiles(costs=(1, 2, 3, 5)), st.integers(1, 12))
def test_equal_shares_meets_ejr_plus_up_to_one_project(profile, budget):
    winners = count(profile, Method("mes", budget=Fraction(budget), completion="none")).winners
    assert proportionality.budget_ejr_plus_violation(profile, winners, Fraction(budget)) is None


def test_greedy_can_leave_out_a_group_that_is_due_a_project():
    profile = Profile.of(
        [Option("hall", Fraction(10)), Option("park", Fraction(4))], [["hall"], ["park"]], [6, 4]
    )
    group = proportionality.budget_ejr_plus_violation(profile, ["hall"], Fraction(10))
    assert group == proportionality.LeftOut(voters=4, options=("park",), deserved=Fraction(4))


@pytest.mark.parametrize("rule", FURTHER_ALGORITHMS)
def test_each_further_rule_has_its_algorithm_in_abcvoting(rule):
    found = abcrules.compute(
        rule, for_abcvoting(CAMPS), 2, algorithm=FURTHER_ALGORITHMS[rule], resolute=False
    )
    assert {len(committee) for committee in found} == {2}


def test_a_further_rule_is_counted_in_its_own_process():
    # SAV: a and b get 6/3 + 1/2, d gets 3/2 + 1, c 2 and e 3/2.
    result = count(CAMPS, Method("sav", seats=2))
    assert (set(result.winners), result.tie, len(result.tied_committees)) == ({"a", "b"}, False, 2)


def test_a_further_rule_obeys_the_time_limit():
    with pytest.raises(OutOfTime):
        count(CAMPS, Method("sav", seats=2), time_limit=0.01)


@pytest.mark.parametrize(
    ("method", "by"),
    [
        (Method("pav", seats=3), "abcvoting"),
        (Method("mes", seats=3), "abcvoting"),
        (Method("mes", budget=Fraction(3), completion="none"), "plain"),
    ],
)
def test_second_count_confirms_a_right_result_and_catches_a_wrong_one(method, by):
    right = count(CAMPS, method)
    wrong = replace(right, steps=count(CAMPS, Method("av", seats=3)).steps)
    second = second_count(CAMPS, right)
    assert (second.by, second.agrees) == (by, True)
    assert not second_count(CAMPS, wrong).agrees
