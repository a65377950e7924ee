"""Each claim is applied to the ballots, voter by voter, and recounted by the plain rules."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from elections.engine.method import Method
from elections.engine.plain import plain_winners
from elections.engine.profile import Option, Profile
from explanations.engine.votes.what_if import what_it_would_take
from tests.elections.engine.strategies import every_kind

KINDS = every_kind(5)


def one_by_one(profile):
    ids = list(profile.positions)
    return [{ids[c]: p for c, p in marks.items()} for marks, n in profile.ballots for _ in range(n)]


def surely_wins(options, ballots, method, loser):
    profile = Profile.of(options, ballots)
    others = sorted(set(profile.positions) - {loser}, key=method.ties.lot)
    unlucky = replace(method, ties=replace(method.ties, drawn=tuple(others)))
    return all(loser in plain_winners(profile, m) for m in (method, unlucky))


def a_loser(data, kind):
    profile, method = data.draw(KINDS[kind])
    losers = sorted(set(profile.positions) - plain_winners(profile, method))
    assume(losers)
    return profile, method, data.draw(st.sampled_from(losers))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "seats" in kind])
@settings(max_examples=30)
@given(data=st.data())
def test_what_a_seat_would_take(kind, data):
    case = a_loser(data, kind)
    extra_voters_win_and_one_fewer_do_not(*case)
    concentrating_supporters_win_and_one_fewer_do_not(*case)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "seats" not in kind])
@settings(max_examples=40)
@given(data=st.data())
def test_what_funding_would_take(kind, data):
    case = a_loser(data, kind)
    extra_voters_win_and_one_fewer_do_not(*case)
    concentrating_supporters_win_and_one_fewer_do_not(*case)
    the_winning_cost_wins_and_one_unit_more_does_not(*case)


def extra_voters_win_and_one_fewer_do_not(profile, method, loser):
    found = what_it_would_take(profile, method, loser, figures=["extra_voters"])

    def wins(extra):
        ballots = one_by_one(profile) + [{loser: found.points_each}] * extra
        return surely_wins(profile.options, ballots, method, loser)

    if found.extra_voters is None:
        assert not any(map(wins, range(30)))
    else:
        assert wins(found.extra_voters)
        fewest = 0 if found.proved else found.extra_voters - 1
        assert not any(map(wins, range(fewest, found.extra_voters)))


def the_winning_cost_wins_and_one_unit_more_does_not(profile, method, loser):
    found = what_it_would_take(profile, method, loser, figures=["winning_cost"])
    real_cost = int(profile.options[profile.positions[loser]].cost)

    def wins(cost):
        options = [replace(o, cost=Fraction(cost)) if o.id == loser else o for o in profile.options]
        return surely_wins(options, one_by_one(profile), method, loser)

    if found.winning_cost is None:
        assert not any(map(wins, range(real_cost)))
    else:
        assert wins(found.winning_cost)
        highest = real_cost if found.proved else found.winning_cost + 1
        assert not any(map(wins, range(found.winning_cost + 1, highest + 1)))


def concentrating_supporters_win_and_one_fewer_do_not(profile, method, loser):
    found = what_it_would_take(profile, method, loser, figures=["concentrating"]).concentrating
    won = plain_winners(profile, method)
    ballots = sorted(
        one_by_one(profile), key=lambda b: (loser not in b, -len(won & set(b)), -len(b))
    )

    def wins(few):
        alone = [{loser: b[loser]} if loser in b else b for b in ballots[:few]]
        return surely_wins(profile.options, alone + ballots[few:], method, loser)

    if found is None:
        assert not wins(len(ballots))
    else:
        assert wins(found)
        assert not wins(found - 1)


def test_a_project_dearer_than_the_budget_needs_a_lower_cost_not_more_votes():
    profile = Profile.of(
        [Option("dome", Fraction(50)), Option("bench", Fraction(3))],
        [["dome"], ["bench"], ["bench"]],
    )
    found = what_it_would_take(profile, Method("greedy", budget=Fraction(10)), "dome")
    assert (found.extra_voters, found.winning_cost, found.concentrating) == (None, 7, None)


def test_running_out_of_time_is_not_passed_off_as_no_figure():
    found = what_it_would_take(Profile.of("ab", ["a", "a", "ab"]), Method("av", seats=1), "b", 0)
    assert found.unfinished == ("extra_voters", "concentrating")
    assert "extra_voters" not in found.proved
