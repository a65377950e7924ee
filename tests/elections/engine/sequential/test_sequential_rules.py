import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.sequential import RULES, Round, decide, explain, pav_search, why_not
from foundation.messages import InputError
from tests.elections.engine.sequential import plain

ONLINE = ["majority", "phragmen", "consensus", "mes"]
SLIDES = [
    Round.of("abcdef", {"1": "ab", "2": "ac", "3": third, "4": fourth})
    for third, fourth in ["dd", "dd", "ef", "ef"]
]
# Weights a hair apart make calls that floats get wrong.
WEIGHTS = [1, 1, 2, 3, Fraction(1, 3), 1 + Fraction(1, 10**12)]
lots = st.integers(0, 2**32).map(random.Random)


def made_up(lot, most_rounds, *, absences=True):
    voters = "uvwxy"[: lot.randint(1, 5)]
    weighted, presence = lot.random() < 0.5, lot.choice([1, 0.7]) if absences else 1
    weights = {voter: lot.choice(WEIGHTS) if weighted else 1 for voter in voters}

    def ballots():
        present = [voter for voter in voters if lot.random() < presence]
        return {voter: lot.sample("abc", lot.choice([0, 1, 1, 1, 2])) for voter in present}

    return [("abc", ballots()) for _ in range(lot.randint(1, most_rounds))], weights


def run(rounds, rule, weights=None, **options):
    return decide([Round.of(*each) for each in rounds], rule, weights, **options)


def parties(names, rounds):
    return [(names, {name: name for name in names})] * rounds


def said(sentences):
    return " ".join(map(str, sentences))


@pytest.mark.parametrize(
    ("rule", "winners"), [("majority", "aaaa"), ("phragmen", "adaa"), ("pav", "ddaa")]
)
def test_peters_example(rule, winners):
    assert "".join(decide(SLIDES, rule).winners) == winners


@pytest.mark.parametrize("rule", ONLINE)
@settings(max_examples=25)
@given(lots)
def test_rules_match_their_definitions(rule, lot):
    rounds, weights = made_up(lot, 10)
    decided = lot.choices("abc", k=lot.choice([0, 0, len(rounds) // 2]))
    changes = [{"u": 5} if lot.random() < 0.1 else {} for _ in rounds]
    ours = [Round.of(*each, change) for each, change in zip(rounds, changes, strict=True)]
    steps = decide(ours, rule, weights, decided=decided).steps
    expected = plain.online(rounds, rule, weights, decided, changes)
    for step, (winner, leaders, accounts) in zip(steps, expected, strict=True):
        assert step.winner == winner
        assert step.best == (winner in leaders)
        assert set(step.tied) == (set(leaders) - {winner} if step.best else set())
        if rule != "majority":
            assert list(step.after) == pytest.approx([float(accounts[v]) for v in step.voters])
        assert said(explain(step))
        assert all(said(why_not(step, name)) for name in "abc")


@settings(max_examples=30)
@given(lots)
def test_pav_is_the_first_best_of_all_agendas(lot):
    rounds, weights = made_up(lot, 5)
    decided = lot.choices("abc", k=lot.choice([0, 0, 1]))
    ours = run(rounds, "pav", weights, decided=decided)
    assert ours.exact
    assert ours.winners == plain.pav(rounds, weights, decided)


def test_pav_says_when_it_searched_and_leaves_no_gain(monkeypatch):
    monkeypatch.setattr(pav_search, "MAX_CELLS", 0)
    lot = random.Random(1)
    rounds = [("abc", {v: lot.choice("abc") for v in "uvwxyz"}) for _ in range(12)]
    ours, weights = run(rounds, "pav"), dict.fromkeys("uvwxyz", 1)
    assert not ours.exact
    assert "a better one may exist" in said(explain(ours.steps[0]))
    score = plain.pav_score(rounds, ours.winners, weights)
    for at in range(12):
        for other in "abc":
            changed = (*ours.winners[:at], other, *ours.winners[at + 1 :])
            assert plain.pav_score(rounds, changed, weights) - score < Fraction(6, 12**2)


@pytest.mark.parametrize("rule", ["phragmen", "mes", "pav", "local search"])
@settings(max_examples=25)
@given(lots)
def test_a_group_that_agrees_gets_its_share(rule, lot):
    rounds, weights = made_up(lot, 8, absences=False)
    bloc = lot.sample(list(weights), lot.randint(1, len(weights)))
    rounds = [("abcd", {v: [*b[v], "d"] if v in bloc else b[v] for v in b}) for _, b in rounds]
    with pytest.MonkeyPatch.context() as patch:
        if rule == "local search":
            patch.setattr(pav_search, "MAX_CELLS", 0)
        ours = run(rounds, "pav" if rule == "local search" else rule, weights)
    for group in (g for size in range(1, 6) for g in combinations(weights, size)):
        agreed = sum(bool(set.intersection(*(set(b[v]) for v in group))) for _, b in rounds)
        due = agreed * sum(weights[voter] for voter in group) // sum(weights.values())
        if rule == "phragmen":
            pairs = zip(rounds, ours.winners, strict=True)
            assert sum(any(won in b[v] for v in group) for (_, b), won in pairs) >= due
        elif rule != "mes" or agreed == len(rounds):
            assert max(ours.satisfaction[voter] for voter in group) >= due


@settings(max_examples=15)
@given(st.lists(st.integers(1, 50), min_size=4, max_size=4), st.integers(1, 15))
def test_consensus_gives_no_party_more_than_its_share_rounded_up(sizes, rounds):
    weights = dict(zip("abcd", sizes, strict=True))
    won = run(parties("abcd", rounds), "consensus", weights).satisfaction
    assert all(won[party] < Fraction(rounds * weights[party], sum(sizes)) + 1 for party in won)


def test_consensus_may_give_a_party_less_than_its_share_rounded_down():
    weights = dict(zip("abcdef", [20, 16, 3, 3, 3, 3], strict=True))
    won = run(parties("abcdef", 12), "consensus", weights).satisfaction
    assert won["b"] == 3  # with a third of the weight, of twelve rounds


@pytest.mark.parametrize("rule", RULES)
def test_sixty_per_cent_get_sixty_per_cent_except_by_majority(rule):
    won = run(parties("ab", 10), rule, {"a": 3, "b": 2}).satisfaction
    assert won == ({"a": 10, "b": 0} if rule == "majority" else {"a": 6, "b": 4})


@pytest.mark.parametrize("rule", ["phragmen", "consensus", "mes", "pav"])
def test_coming_late_or_staying_away_earns_nothing(rule):
    late = parties("ab", 12) + parties("abc", 6)
    assert run(late, rule).winners[12:].count("c") == 2
    away = parties("abc", 3) + late
    assert run(away, rule).satisfaction["c"] == 3


@pytest.mark.parametrize("rule", ["phragmen", "consensus", "mes"])
def test_a_tie_that_rounding_would_hide_is_found(rule):
    # Ten tenths against one whole, in every round.
    ballots = {str(n): "a" for n in range(10)} | {"big": "b"}
    weights = {str(n): Fraction(1, 10) for n in range(10)}
    steps = run([("ab", ballots)] * 14, rule, weights).steps
    level = steps[:7] if rule == "mes" else steps[::2]
    assert all(step.tied == ("b",) and step.close_call for step in level)


def test_equal_shares_can_be_decided_before_the_later_rounds_are_known():
    assert decide(SLIDES[:3], "mes", horizon=4).winners == decide(SLIDES, "mes").winners[:3]


def test_a_decision_is_explained_from_its_figures():
    step = decide(SLIDES, "phragmen").steps[1]
    assert "The members who wanted “Dal” had won least" in said(explain(step, {"d": "Dal"}))
    # After one win shared by two: (1 + 1/2 + 1/2) / 2 against (1 + 0 + 0) / 2.
    assert "load to 1. “d” took it to 0.5" in said(why_not(step, "a"))
    assert said(why_not(step, "e")) == "Nobody approved “e”."
    assert "a tie goes to" in said(why_not(decide(SLIDES, "phragmen").steps[0], "d"))


def test_those_who_won_least_are_told_so_when_they_approve_a_second_option_too():
    ballots = {"1": "a", "2": "a", "3": "a", "4": "b", "5": "bc"}
    step = run([("abc", ballots)] * 2, "phragmen").steps[1]
    assert "The members who wanted “b” had won least" in said(explain(step))


def test_the_words_claim_only_what_is_so():
    assert "won least" not in said(explain(decide(SLIDES, "phragmen").steps[2]))
    kept = decide(SLIDES, "phragmen", decided="b").steps[0]
    assert "decided before" in said(why_not(kept, "a"))
    assert "lowest load" not in said(explain(kept))
    hair = run(parties("ab", 1), "phragmen", {"b": WEIGHTS[-1]}).steps[0]
    assert "too little to show" in said(why_not(hair, "a"))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Round.of("ab", {"u": "c"}), "not in this round"),
        (lambda: Round.of("aa", {}), "listed twice"),
        (lambda: decide([Round(("a",), ("u", "u"), np.ones((1, 2), bool))], "pav"), "twice"),
        (lambda: decide(SLIDES, "borda"), "no rule"),
        (lambda: decide(SLIDES, "mes", {"1": 0}), "above zero"),
        (lambda: decide(SLIDES, "mes", {"1": 2**60}), "too large"),
        (lambda: decide(SLIDES, "mes", horizon=3), "were planned"),
        (lambda: decide(SLIDES, "mes", decided="z"), "not on offer in round 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
