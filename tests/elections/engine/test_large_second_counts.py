"""The short cuts that let a second count finish, against the definitions that they shorten."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.counting import count
from elections.engine.deadline import Deadline
from elections.engine.method import Method
from elections.engine.plain import equal_shares, plain_winners
from elections.engine.plain.best_score import a_best_committee
from elections.engine.plain.bracketing import Bracket
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import best_committee, committee_score
from elections.engine.profile import Option, Profile
from elections.engine.second_count import second_count

SEEDS = st.integers(0, 10**6)


def town(seed, voters, size, costs=(1,), points=1):
    chance, ids = random.Random(seed), [str(n) for n in range(size)]
    ballots = [
        {c: chance.randint(1, points) for c in chance.sample(ids, chance.randint(1, 4))}
        for _voter in range(voters)
    ]
    return Profile.of([Option(c, Fraction(chance.choice(costs))) for c in ids], ballots)


@given(SEEDS, st.sampled_from(["pav", "cc"]), st.integers(1, 7), st.integers(0, 20))
def test_the_search_finds_the_score_that_trying_every_committee_finds(seed, rule, seats, voters):
    election = Election(town(seed, voters, 7), Method(rule, seats, threshold=1), Deadline())
    found, best = a_best_committee(election), best_committee(election)
    assert len(set(found)) == len(best)
    assert committee_score(election, found) == committee_score(election, best)


def test_a_bracket_names_winners_only_if_every_share_in_it_gives_them():
    proved = 0
    for seed in range(300):
        profile = town(seed, 9, 5, costs=(60, 90, 120, 131), points=1 + seed % 3)
        election = Election(profile, Method("mes", budget=Fraction(200)), Deadline())
        spender, shares = equal_shares.Spender(election), range(seed % 60, seed % 60 + 1 + seed % 7)
        sure = Bracket(election, spender.options).winners(shares[0], shares[-1])
        if sure is not None:
            proved += 1
            assert all(spender.run(share).winners == sure for share in shares)
    assert 100 < proved < 300


@settings(max_examples=20)
@given(SEEDS)
def test_passing_over_ranges_of_shares_changes_no_winner(seed):
    profile = town(seed, 8, 6, costs=(30_000, 45_000, 60_000, 71_234))
    method = Method("mes", budget=Fraction(120_000), completion="add1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(equal_shares, "FINE", math.inf)
        expected = plain_winners(profile, method)
    assert plain_winners(profile, method) == expected


@pytest.mark.parametrize(
    ("profile", "method"),
    [
        (town(1, 5000, 25), Method("pav", 8)),
        (town(2, 300, 15, costs=range(10**7, 10**9)), Method("mes", budget=Fraction(3 * 10**9))),
    ],
)
def test_large_committees_and_fine_currencies_get_a_second_count_that_can_disagree(profile, method):
    right = count(profile, method)
    assert second_count(profile, right).agrees
    loser = min(set(profile.positions) - set(right.winners))
    wrong = replace(right, steps=(replace(right.steps[0], option=loser), *right.steps[1:]))
    assert not second_count(profile, wrong).agrees
