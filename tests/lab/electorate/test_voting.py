import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deliberation.engine.groupings import GROUPINGS
from foundation.messages import InputError
from lab.population.engine.electorate import VoteSettings, seconds, shares, terms, voters
from lab.population.engine.electorate.options import Project, read_offers
from lab.population.engine.electorate.talking import after_talking
from tests.lab.electorate.town import OPTIONS, rows, town, voted

LOCAL = {"vote_budget": 100.0, "ballot_size": 5, "home_pull": 10.0}
"""Everyone ticks just their own neighbourhood's five, and five can be paid for."""


@pytest.mark.parametrize(
    ("rule", "nothing", "satisfaction", "spending", "located"),
    [
        ("greedy", [0, 1], [1, 0], [100 / 60, 0], [100, 0]),
        ("mes", [0, 0], [3 / 5, 2 / 5], [1, 1], [60, 40]),
        ("phragmen", [0, 0], [3 / 5, 2 / 5], [1, 1], [60, 40]),
    ],
)
def test_the_majority_takes_all_or_its_share(rule, nothing, satisfaction, spending, located):
    found = rows(voted(OPTIONS, **LOCAL), "vote_groups", rule=rule, attribute="neighbourhood")
    assert [(row["group"], row["voters"]) for row in found] == [("North", 60), ("South", 40)]
    assert [row["nothing"] for row in found] == nothing
    assert [row["satisfaction"] for row in found] == pytest.approx(satisfaction)
    assert [row["spending"] for row in found] == pytest.approx(spending)
    assert [row["located"] for row in found] == located


def test_the_figures_name_the_right_rule():
    assert voted(OPTIONS, **LOCAL).figures == pytest.approx(
        {
            "voters": 100,
            "nothing_most_votes": 0.4,
            "nothing_equal_shares": 0,
            "worst_most_votes": 0,
            "worst_equal_shares": 0.4,
        }
    )


def test_seats_are_counted_by_every_rule():
    outcome = voted(OPTIONS, vote="seats", vote_seats=5, **LOCAL)
    south = {row["rule"]: row["located"] for row in rows(outcome, "vote_groups", group="South")}
    assert 1 <= south.pop("cc") <= 4
    assert south == {"av": 0, "mes": 2, "pav": 2, "seq-pav": 2, "phragmen": 2}


def test_a_search_that_takes_too_long_is_left_out(monkeypatch):
    monkeypatch.setattr(terms, "SEARCH_SECONDS", -1)
    tallies = voted(vote="seats", talk="random").detail["vote"]["tallies"]
    assert [tally["rule"] for tally in tallies] == ["av", "mes", "seq-pav", "phragmen"] * 2


def test_an_option_meant_for_a_group_is_ticked_by_that_group():
    options = "title,cost,appeals to\nBenches,10,65+\nBikes,10,age group: 18–64\n"
    outcome = voted(options, group_pull=10.0, vote_budget=10.0)
    assert [row["votes"] for row in rows(outcome, "vote_winners", rule="greedy")] == [25, 75]
    by_age = rows(outcome, "vote_groups", rule="greedy", attribute="age_group")
    assert {row["group"]: row["nothing"] for row in by_age} == {"18-64": 0, "65+": 1}


def test_all_spending_is_given_to_some_group():
    outcome = voted(vote_options=8, turnout=0.6)
    for rule in ("greedy", "mes", "phragmen"):
        spent = float(
            sum(row["cost"] for row in rows(outcome, "vote_winners", rule=rule, won=True))
        )
        assert 0 < spent <= outcome.detail["vote"]["budget"]
        for attribute in ("everyone", "neighbourhood", "age_group"):
            groups = rows(outcome, "vote_groups", rule=rule, attribute=attribute)
            assert sum(row["spending"] * row["voters"] for row in groups) == pytest.approx(spent)


def test_the_seed_alone_decides_and_talk_leaves_the_silent_vote_alone():
    silent, again, other = (voted(seed=seed, vote_options=6).detail for seed in (1, 1, 2))
    assert json.dumps(silent) == json.dumps(again) != json.dumps(other)
    talked = voted(vote_options=6, talk="all").detail["vote"]["tallies"]
    assert talked[:3] == silent["vote"]["tallies"]
    assert {tally["talk"] for tally in talked[3:]} == set(GROUPINGS)
    golfer = voted(vote_options=6, talk="golfer").detail["vote"]["tallies"][3:]
    assert golfer == [tally for tally in talked if tally["talk"] == "golfer"]


def test_only_those_of_age_vote():
    assert voted(vote_age=65).figures["voters"] == 25
    assert voted(people=replace(town(), years=None), vote_age=65).figures["voters"] == 100
    with pytest.raises(InputError, match="Nobody in this population is 71 or older"):
        voted(vote_age=71)


def test_a_neighbourhood_without_voters_has_no_figures():
    south = rows(voted(OPTIONS, town(10, 0)), "vote_groups", group="South", rule="mes")
    assert (south[0]["voters"], south[0]["nothing"]) == (0, None)


def test_older_people_turn_out_as_much_more_as_was_asked():
    people, chosen = town(40_000, 0), VoteSettings(turnout=0.25, turnout_by_age=2.0)
    ages = people.years[voters.turn_out(people, chosen, np.random.default_rng(0))]
    # 30,000 × 0.2 + 10,000 × 0.4 is a quarter of 40,000.
    assert [(ages == 30).sum(), (ages == 70).sum()] == pytest.approx([6000, 4000], rel=0.04)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.floats(0.01, 100), min_size=1, max_size=12), st.floats(0.001, 1))
def test_chances_of_voting_average_the_turnout(keenness, turnout):
    chances = voters.turnout_chances(np.array(keenness), turnout)
    assert chances.mean() == pytest.approx(turnout)
    assert chances.max() <= 1
    scales = (chances / keenness)[chances < 1]
    assert scales == pytest.approx(scales[:1].repeat(len(scales)))


def test_liking_is_the_stated_weighted_mean():
    projects = [Project("", Fraction(1), 0, (("age_group", 1),)), Project("", Fraction(1), None)]
    chosen = VoteSettings(home_pull=2.0, group_pull=3.0, common_pull=0.0)
    old_north, young_south = 0, 61
    liked = voters.likings(
        town(), np.array([old_north, young_south]), projects, chosen, np.random.default_rng(0)
    )
    assert np.floor(liked * 6).tolist() == [[5, 1], [0, 1]]


def test_a_vote_after_talking_is_also_judged_by_first_wishes():
    first, last = np.array([[1, 0], [0, 1]], bool), np.array([[1, 0], [1, 0]], bool)
    found = shares.fortunes(last, first, [0], np.array([10.0, 5.0]))
    assert (found["nothing"].tolist(), found["nothing_first"].tolist()) == ([0, 0], [0, 1])


@pytest.mark.parametrize("grouping", GROUPINGS)
def test_views_cross_between_neighbourhoods_unless_like_sits_with_like(grouping):
    homes = np.repeat([0, 1], [120, 80])
    liked = np.where(homes == 0, 0.4, 0.6)[:, None]
    moved = after_talking(liked, homes, grouping, VoteSettings(), 0, lambda: None)
    assert moved.min() >= 0.4
    assert moved.max() <= 0.6
    assert (moved == liked).all() == (grouping == "homogeneous")


@pytest.mark.parametrize("share", [0.001, 0.01, 0.03, 0.3])
def test_only_those_who_come_are_moved(share):
    liked, chosen = np.random.default_rng(0).random((100, 30)), VoteSettings(talk_share=share)
    moved = after_talking(liked, np.zeros(100, int), "golfer", chosen, 0, lambda: None)
    talkers = round(100 * share)
    assert (moved != liked).any(axis=1).sum() == (talkers if talkers > 1 else 0)


@pytest.mark.parametrize(
    ("chosen", "people", "message"),
    [
        ({"vote": "budget", "turnout": 1.0}, 2_000_001, "Lower the turnout"),
        ({"vote": "seats", "vote_seats": 10}, 100, "fewer seats than the 10 options"),
        ({"vote": "budget", "vote_budget": 19.0}, 100, "the cheapest costs 20"),
    ],
)
def test_what_cannot_run_is_refused_beforehand(chosen, people, message):
    offers = read_offers({"options.csv": OPTIONS.encode()})
    with pytest.raises(InputError, match=message):
        seconds(VoteSettings(**chosen), offers, people, {"n": "North", "s": "South"}, {})
