"""Every reason's claim, checked against the ballots one voter at a time."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.counting import count
from elections.engine.deadline import Deadline
from elections.engine.method import Method
from elections.engine.plain import RULES
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import committee_score
from elections.engine.profile import Option, Profile
from explanations.engine.voice import Voice, rounded
from explanations.engine.votes.facts import Setting
from explanations.engine.votes.my_ballot import follow_ballot
from explanations.engine.votes.reasons import find_reasons
from explanations.engine.votes.what_if import WhatIf
from explanations.engine.votes.wording import Narrator
from tests.elections.engine.strategies import every_kind
from tests.explanations.engine.test_what_if import one_by_one

KINDS = every_kind(6)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=80)
@given(data=st.data())
def test_the_reasons_of_any_election_hold(kind, data):
    """Drawing an election takes longer than checking it, so each gets every check."""
    profile, method = data.draw(KINDS[kind])
    result = count(profile, method)
    setting, reasons = Setting.of(profile, result), find_reasons(profile, result)
    each_reason_is_true_of_the_ballots(profile, setting, reasons)
    every_option_and_pair_has_whole_sentences(setting, reasons)
    if method.rule != "mes":
        an_option_that_lost_a_tie_wins_under_some_tie_order(profile, setting, reasons)
    if method.rule in ("pav", "cc"):
        a_swap_is_the_best_committee_that_turns_the_verdict_round(profile, setting, reasons)
    if method.rule in ("mes", "phragmen"):
        what_all_ballots_paid_adds_up_to_each_winners_cost(profile, setting)


def each_reason_is_true_of_the_ballots(profile, setting, reasons):
    method, winners = setting.method, set(setting.count.winners)
    for name, reason in reasons.items():
        ballots, cost = [b for b in one_by_one(profile) if name in b], setting.cost(name)
        assert (reason.won, reason.votes) == (name in winners, len(ballots))
        assert reason.served == sum(bool(winners & set(b) - {name}) for b in ballots)
        both = {other: sum(other in b for b in ballots) for other in reasons if other != name}
        assert reason.overlap == {other: n for other, n in both.items() if n}
        share = setting.count.share
        left = sum(follow_ballot(setting, b).unspent for b in ballots) if share is not None else 0
        match reason.code:
            case "withdrawn":
                assert name in method.withdrawn
            case "over-budget":
                assert cost > method.budget
            case "no-votes":
                assert not ballots
            case "below-threshold":
                assert sum(b[name] for b in ballots) < method.threshold
            case "excluded":
                assert reason.rival in winners
                assert any({name, reason.rival} <= set(group) for group in method.exclusive)
            case "category-limit":
                spent = [
                    setting.cost(w) for w in winners if "parks" in setting.options[w].categories
                ]
                assert method.category_limits[reason.category] - sum(spent) <= reason.room < cost
            case "no-room":
                assert setting.budget - setting.count.cost <= reason.room < cost
            case "count-stopped":
                assert setting.cost(reason.rival) > setting.budget - setting.count.cost
            case "too-few-votes":
                assert all(reasons[winner].score > reason.score for winner in winners)
            case "too-few-supporters":
                assert len(ballots) * share < cost
            case "money-spent":
                assert len(ballots) * share >= cost > left
                assert 0 <= left - reason.held < Fraction(1, 10**12)
                assert (
                    sum(paid for _, paid in reason.takers)
                    >= float(len(ballots) * share - left) - 1e-9
                )
            case "saved-too-little" | "outweighed":
                assert reason.best_round.nearness < 1 - 1e-9
            case "paid-from-shares" | "saved-up" if cost and ballots:
                assert reason.rounds[-1].nearness == pytest.approx(1)


def an_option_that_lost_a_tie_wins_under_some_tie_order(profile, setting, reasons):
    election = Election(profile, setting.method, Deadline())
    options = list(election.options)
    for name in (name for name, reason in reasons.items() if reason.code == "lost-tie"):
        rule, orders = RULES[setting.method.rule], map(list, permutations(options))
        assert any(name in rule(election) for election.options in orders)


def a_swap_is_the_best_committee_that_turns_the_verdict_round(profile, setting, reasons):
    election, winners = Election(profile, setting.method, Deadline()), set(setting.count.winners)
    for name, reason in reasons.items():
        if swap := reason.swap:
            other = winners - set(swap.leaving) | set(swap.joining)
            rivals = [
                c for c in combinations(election.options, len(winners)) if (name in c) != reason.won
            ]
            best = max(committee_score(election, committee) for committee in rivals)
            assert (name in other) != reason.won
            assert committee_score(election, other) == best == setting.count.score - swap.score_lost


def what_all_ballots_paid_adds_up_to_each_winners_cost(profile, setting):
    paid = {}
    for ballot in one_by_one(profile):
        story = follow_ballot(setting, ballot)
        assert {c.option for c in story.winners} | set(story.losers) == set(ballot)
        for part in story.winners:
            if part.kind == "paid":
                assert part.amount >= 0
                paid[part.option] = paid.get(part.option, 0) + part.amount
    assert paid == {option: setting.cost(option) for option in paid}


def every_option_and_pair_has_whole_sentences(setting, reasons):
    narrator = Narrator(setting, Voice("EUR"))
    sentences = narrator.background()
    for reason in reasons.values():
        sentences += [narrator.text(reason), *narrator.notes(reason)]
        sentences += narrator.what_if(reason, WhatIf(reason.id))
    for one, other in permutations(reasons.values(), 2):
        sentences += narrator.contrast(one, other)
    assert [
        s for s in sentences if not s.endswith(".") or "%(" in s or "  " in s or " ." in s
    ] == []


def test_the_textbook_case_reads_as_worked_out_by_hand():
    # 100 each. Six voters pay 400 for the hall, and have 200 left for the pool.
    options = [
        Option(name, Fraction(cost)) for name, cost in (("pool", 600), ("hall", 400), ("park", 400))
    ]
    profile = Profile.of(options, [["pool", "hall"], ["park"]], [6, 4])
    result = count(profile, Method("mes", budget=Fraction(1000), completion="none"))
    reasons, narrator = (
        find_reasons(profile, result),
        Narrator(Setting.of(profile, result), Voice("EUR")),
    )
    assert [(r.winner, r.behind, r.paid) for r in reasons["pool"].rounds] == [
        ("hall", pytest.approx(600), pytest.approx(400)),
        ("park", pytest.approx(200), 0),
        (None, pytest.approx(200), 0),
    ]
    assert narrator.text(reasons["pool"]).startswith(
        "“pool” did not win. It was exactly level with “hall”"
    )
    dearer = Profile.of(
        [replace(options[0], cost=Fraction(500)), *options[1:]],
        [["pool", "hall"], ["hall"], ["park"]],
        [5, 1, 4],
    )
    result = count(dearer, result.method)
    sentence = Narrator(Setting.of(dearer, result), Voice("EUR")).sentence(
        find_reasons(dearer, result)["pool"]
    )
    assert "only 166 EUR of their shares was left, and it costs 500 EUR" in sentence


@given(st.fractions(0, 1000, max_denominator=10**5), st.integers(1, 1000))
def test_rounding_never_hides_a_shortfall(held, cost):
    assert (rounded(held, apart_from=cost) < cost) == (held < cost)
