"""What the server takes and refuses, for each kind of ballot and for districts."""

import gzip
import re
from random import Random

import pytest

from elections.actions.interventions import withdraw_option
from elections.limits import breaches
from elections.models import Option
from tests.elections.ballots.city import City, blank, box, numbers, send, ticks
from tests.elections.factories import Booth, Vote, boxes_on
from tests.prepared import ROOT

pytestmark = pytest.mark.django_db
POINTS = {"kind": "points", "total_points": 10, "max_points": 6}
RANKED = {"kind": "ranked", "max_choices": 3}


def typed_on(response, contest):
    found = dict(re.findall(r'name="mark-\d+-(\d+)" value="([^"]+)"', response.text))
    return {o.key: found[str(o.pk)] for o in contest.options.all() if str(o.pk) in found}


def withdraw(vote, key):
    withdraw_option(vote.contest.options.get(key=key), vote.organiser, "The land was sold.")


@pytest.mark.parametrize(
    ("contest", "typed", "stored"),
    [
        (POINTS, {"Pool": 6, "Park": " 4 ", "Bench": 0}, {"Park": 4, "Pool": 6}),
        (POINTS, {"Pool": "٣"}, {"Pool": 3}),
        (RANKED, {"Pool": 2, "Bench": 1, "Park": ""}, {"Bench": 3, "Pool": 2}),
        ({"kind": "ranked"}, {"Pool": 2, "Bench": 1}, {"Bench": 4, "Pool": 3}),
    ],
)
def test_points_and_ranks_are_stored_as_points(contest, typed, stored):
    vote = Vote(**contest).open()
    send(vote, numbers(vote.contest, **typed))
    assert box(vote) == [{str(vote.contest.pk): stored}]


@pytest.mark.parametrize(
    ("contest", "typed", "error"),
    [
        (POINTS, {"Pool": "6", "Park": "5"}, "You gave 11 points, and you have only 10"),
        (POINTS, {"Pool": "7"}, "the most for one is 6"),
        *((POINTS, {"Pool": bad, "Park": "1"}, "whole number") for bad in ("-1", "1.5", "x", "²")),
        (POINTS, {"Pool": "0"}, "Choose at least 1"),
        (RANKED, {"Pool": "1", "Park": "1"}, "both have number 1"),
        (RANKED, {"Pool": "1", "Park": "3"}, "Nothing has number 2"),
        (RANKED, {"Pool": "4"}, "Nothing has number 1"),
        (RANKED, {"Pool": "1", "Park": "2", "Café": "3", "Bench": "4"}, "the most is 3"),
    ],
)
def test_a_wrong_ballot_comes_back_as_typed_with_the_cause(contest, typed, error):
    vote = Vote(**contest).open()
    page = send(vote, numbers(vote.contest, **typed))
    assert (page.status_code, box(vote)) == (422, [])
    assert error in page.text
    assert typed_on(page, vote.contest) == typed


def test_at_home_a_voter_gets_their_own_district_and_no_other():
    city = City(rule="home").open()
    booth, (north, south) = Booth(city), city.parts.values()
    assert {"Pool", "Pond"} <= set(boxes_on(booth.page))
    assert "Slide" not in booth.page.text
    page = booth.send("Pool", voting_in="South", **ticks(south, "Slide"), **blank(north))
    assert "only where you live" in page.text
    assert not box(city)
    booth.send("Pool", **ticks(north, "Pond"))
    assert box(city) == [{str(city.contest.pk): {"Pool": 1}, str(north.pk): {"Pond": 1}}]


def test_a_voter_with_no_known_home_is_told_and_gets_only_the_common_part():
    city = City(rule="home").open()
    city.election.voters.update(district="")
    booth = Booth(city)
    assert "only the parts for everyone" in booth.page.text
    assert booth.send("Pool", **ticks(city.parts["North"], "Pond")).status_code == 422
    assert booth.send("Pool").status_code == 200


def test_a_voter_picks_one_district_first_and_cannot_mark_two():
    city = City().open()
    booth, (north, south) = Booth(city), city.parts.values()
    assert "Which district" in booth.page.text
    assert "Choose a district first" in booth.send("Pool").text
    assert "Pond" in boxes_on(booth.send(do="district", voting_in="North"))
    both = ticks(north, "Pond") | ticks(south, "Slide")
    assert "one district only" in booth.send("Pool", voting_in="North", **both).text
    assert not box(city)
    changed = booth.send("Pool", do="district", voting_in="South", **ticks(north, "Pond"))
    assert boxes_on(changed, "checked") == ["Pool"]
    booth.send("Pool", voting_in="South", **ticks(south, "Slide"))
    assert box(city) == [{str(city.contest.pk): {"Pool": 1}, str(south.pk): {"Slide": 1}}]


def test_a_part_is_left_blank_only_knowingly_and_then_has_one_voter_fewer():
    city = City().open()
    north = city.parts["North"]
    for fields, error in [
        (ticks(city.contest, "Pool"), "North: Make a choice, or tick"),
        (blank(city.contest) | blank(north), "Nothing is chosen anywhere"),
        (blank(city.contest) | blank(north) | ticks(north, "Pond"), "Undo one or the other"),
    ]:
        assert error in send(city, fields, voting_in="North").text
    assert not box(city)
    send(city, ticks(city.contest, "Pool") | blank(north), voting_in="North")
    send(city, ticks(city.contest, "Pool") | ticks(north, "Pond"), voting_in="North")
    send(city, ticks(city.contest, "Pool"), voting_in="-")
    contests = city.close().election.contests.all()
    assert [contest.results.get(official=True).voters for contest in contests] == [3, 1, 0]


def test_a_motion_takes_exactly_one_answer_or_a_knowing_blank():
    city = City(districts={})
    motion = city.add_motion()
    booth = Booth(city.open())
    for answers in ((), ("for", "against"), ("maybe",)):
        assert booth.send("Pool", **ticks(motion, *answers)).status_code == 422
    booth.send("Pool", **ticks(motion, "blank"))
    assert box(city) == [{str(city.contest.pk): {"Pool": 1}}]


def test_an_open_form_with_a_withdrawn_option_is_told_and_keeps_the_rest():
    vote = Vote().open()
    booth = Booth(vote)
    withdraw(vote, "Pool")
    page = booth.send("Pool", "Park")
    assert "“Pool” has been withdrawn" in page.text
    assert (box(vote), boxes_on(page, "checked")) == ([], ["Park"])
    assert "Pool" not in boxes_on(page)


def test_later_ranks_move_up_when_an_option_is_withdrawn():
    vote = Vote(**RANKED).open()
    withdraw(vote, "Park")
    page = send(vote, numbers(vote.contest, Pool=1, Park=2, Bench=3))
    assert typed_on(page, vote.contest) == {"Pool": "1", "Bench": "2"}


@pytest.mark.parametrize(
    ("contest", "enough"),
    [
        ({"min_choices": 4}, ["Pool", "Park", "Café"]),
        ({"min_choices": 3, "kind": "knapsack"}, ["Park", "Café"]),
    ],
)
def test_a_withdrawal_never_makes_a_ballot_impossible(contest, enough):
    vote = Vote(**contest).open()
    assert Booth(vote).send(*enough).status_code == 422
    withdraw(vote, "Bench")
    assert Booth(vote).send(*enough).status_code == 200


def test_marks_from_paper_are_held_to_the_same_limits():
    city = City(**RANKED)
    main, north, south = (str(contest.pk) for contest in city.election.contests.all())
    Option.objects.filter(key="Pond").update(withdrawn=True)
    assert not breaches(
        city.election.contests.all(), {main: {"Pool": 3, "Park": 2}, north: {"Pond": 1}}
    )
    for marks in (
        {},
        {"0": {"Pool": 1}},
        {main: {"Pool": 2}},
        {north: {"Slide": 1}},
        {north: {"Path": 2}},
        {north: {"Path": 1}, south: {"Slide": 1}},
    ):
        assert breaches(city.election.contests.all(), marks), marks


@pytest.mark.parametrize("kind", ["knapsack", "points", "ranked"])
def test_a_ballot_of_160_options_is_under_100_kb_gzipped(kind):
    vote, random = Vote(options={f"Project {n}": 10 for n in range(160)}, kind=kind), Random(1)
    words = (ROOT / "docs/counting.md").read_text().split()
    for option in vote.contest.options.all():
        option.description = " ".join(random.choices(words, k=80))
        option.save()
    page = Booth(vote.open()).page
    assets = ["css/cmas.css", "css/elections.css", "js/ballot.js", "js/ballot-numbers.js"]
    files = [page.content, *((ROOT / "static" / a).read_bytes() for a in assets)]
    assert page.text.count("data-mark") == 160
    assert sum(len(gzip.compress(file)) for file in files) < 100_000
