import random
from fractions import Fraction

import pytest

from elections.engine.counting import count
from elections.engine.deadline import OutOfTime
from elections.engine.method import Method, TieOrder
from elections.engine.money import decimal_text
from elections.engine.profile import Option, Profile
from elections.engine.rules import BUDGET_RULES, SEAT_RULES
from foundation.messages import InputError

PROJECTS = [Option("pool", Fraction(6)), Option("park", Fraction(5)), Option("bench", Fraction(1))]
TOWN = Profile.of(PROJECTS, [["pool"], ["park"], ["bench"]], [5, 5, 1])


def test_greedy_gives_every_turn_and_says_what_broke_the_tie():
    result = count(TOWN, Method("greedy", budget=Fraction(7)))
    assert [(s.option, s.outcome, s.left) for s in result.steps] == [
        ("park", "won", 2),
        ("pool", "no-room", 2),
        ("bench", "won", 1),
    ]
    [tie] = result.deciding_ties
    assert (tie.tied, tie.tie_break, result.tie) == (("pool",), "cost", False)


def test_a_tie_can_go_to_the_dearer_project():
    method = Method("greedy", budget=Fraction(6), ties=TieOrder(dearer_first=True))
    assert count(TOWN, method).winners == ("pool",)


def test_the_lot_can_be_checked_with_sha256sum():
    # printf '0:a' | sha256sum
    assert TieOrder("0").lot("a")[1].startswith("9df3c5fab8ef8fe7")


def test_many_equals_that_all_win_need_no_lot():
    ids = [str(n) for n in range(40)]
    assert not count(Profile.of([*ids, "x"], [ids]), Method("av", seats=40)).tie


def test_one_of_countless_tied_committees_is_found_by_the_tie_order():
    ids = [str(n) for n in range(60)]
    profile = Profile.of(ids, [ids[:20], ids[20:40], ids[40:]])
    result = count(profile, Method("pav", seats=30, ties=TieOrder(drawn=tuple(ids))))
    assert (set(result.winners), result.tie) == ({*ids[:10], *ids[20:30], *ids[40:50]}, True)


def test_an_exact_count_out_of_time_gives_no_result():
    chance, ids = random.Random(0), [str(n) for n in range(120)]
    profile = Profile.of(ids, [chance.sample(ids, 12) for _ in range(600)])
    with pytest.raises(OutOfTime, match="no result"):
        count(profile, Method("cc", seats=15), time_limit=0.05)


@pytest.mark.parametrize(
    "method",
    [Method(rule, seats=2, threshold=1) for rule in SEAT_RULES]
    + [Method(rule, budget=Fraction(9), threshold=1) for rule in BUDGET_RULES],
)
def test_a_vote_without_ballots_has_no_winners(method):
    assert count(Profile.of(PROJECTS, []), method).winners == ()


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        (Method("mes"), "either a number of seats or a budget"),
        (Method("pav", budget=Fraction(5)), "not a rule for budgets"),
        (Method("greedy", seats=1), "not a rule for seats"),
        (Method("av", seats=4), "from 1 to 3"),
        (Method("greedy", budget=Fraction(-1)), "negative"),
        (Method("mes", seats=1, completion="add2"), "not a completion"),
        (Method("mes", budget=Fraction(5), step=Fraction(0)), "more than 0"),
        (Method("mes", budget=Fraction(5), exclusive=(("pool", "zoo"),)), "“zoo”"),
    ],
)
def test_a_method_that_cannot_count_is_refused_with_the_cause(method, cause):
    with pytest.raises(InputError, match=cause):
        count(TOWN, method)


def test_points_are_not_silently_read_as_approvals():
    with pytest.raises(InputError, match="points or ranks"):
        count(Profile.of("ab", [{"a": 3, "b": 1}]), Method("pav", seats=1))


def test_digest_ignores_the_order_of_ballots_but_not_their_content():
    digests = [Profile.of("ab", b).digest() for b in (["a", "ab"], ["ba", "a"], ["a", "b"])]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize("text", ["0", "214386.4", "0.005", "1000", "1" + "0" * 40 + ".01"])
def test_money_is_written_with_every_digit(text):
    assert decimal_text(Fraction(text)) == text
