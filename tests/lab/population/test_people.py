from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab.population.engine.model import MODEL, Settings
from tests.lab.population.tables import AGES, GENDERS, PLACES, files, made, notes, records, tally


def test_totals_that_disagree_are_scaled_and_reported():
    outcome = made(files(places=PLACES, genders=GENDERS.replace("N,female,60", "N,female,120")))
    assert tally(records(outcome), "neighbourhood", "gender") == {
        ("N", "female"): 75,
        ("N", "male"): 25,
        ("S", "female"): 20,
        ("S", "male"): 30,
    }
    assert records(outcome, "reconciled") == [
        {"table": "genders.csv", "neighbourhood": "N", "published": 160, "used": 100}
    ]
    assert outcome.figures["margin_error"] == pytest.approx(60 / 150)


def test_a_table_far_short_that_goes_to_everybody_is_reported_too():
    halved = "neighbourhood,gender,count\nN,female,30\nN,male,20\nS,female,10\nS,male,15\n"
    outcome = made(files(places=PLACES, genders=halved, ages=AGES))
    assert tally(records(outcome), "gender") == {("female",): 80, ("male",): 70}
    assert [row["published"] for row in records(outcome, "reconciled")] == [50, 25]
    assert outcome.figures["margin_error"] == 0.5


def test_a_regions_table_keeps_its_odds_under_local_margins():
    """Odds of 16 with both margins at 50:50 are met by 40, 10, 10, 40 alone."""
    outcome = made(
        files(
            a="area,pet,count\nX,cat,50\nX,dog,50\n",
            b="area,home,count\nX,flat,50\nX,house,50\n",
            c="pet,home,count\ncat,flat,1600\ncat,house,100\ndog,flat,100\ndog,house,100\n",
        )
    )
    assert tally(records(outcome), "pet", "home") == {
        ("cat", "flat"): 40,
        ("cat", "house"): 10,
        ("dog", "flat"): 10,
        ("dog", "house"): 40,
    }
    assert outcome.figures["joint_error"] == pytest.approx(0, abs=1e-6)


def test_a_local_table_of_two_attributes_is_met_in_every_cell():
    cells = {("N", "female", "a"): 55, ("N", "female", "b"): 5, ("N", "male", "b"): 40}
    cells |= {("S", "female", "b"): 20, ("S", "male", "a"): 30}
    table = "neighbourhood,gender,work,count\n"
    table += "".join(f"{','.join(cell)},{count}\n" for cell, count in cells.items())
    people = records(made(files(places=PLACES, genders=GENDERS, work=table)))
    assert tally(people, "neighbourhood", "gender", "work") == cells


def test_a_coarse_attribute_is_fitted_before_the_fine_one_that_settles_it():
    outcome = made(
        files(
            a="area,sector,count\nX,land,80\nX,sea,20\n",
            b="sector,trade,count\nland,farmer,1\nland,smith,1\nsea,sailor,8\n",
            c="trade,count\nfarmer,1\nsmith,1\nsailor,8\n",
            d="trade,pay,count\nfarmer,low,1\nsmith,low,1\nsailor,high,8\n",
        )
    )
    assert tally(records(outcome), "sector", "trade", "pay") == {
        ("land", "farmer", "low"): 40,
        ("land", "smith", "low"): 40,
        ("sea", "sailor", "high"): 20,
    }


def test_ages_in_ranges_that_do_not_nest_agree_for_everybody():
    bands = "age,count\n0-9,10\n10-19,10\n20-59,40\n60+,15\n"
    people = records(made(files(places=PLACES, ages=AGES, bands=bands)))
    assert tally(people, "age_group") == {("0-14",): 30, ("15+",): 120}
    # Half of those aged 10 to 19 are under 15.
    assert tally(people, "age_group", "age")["0-14", "10-19"] == 10
    for person in people:
        assert (person["age_in_years"] < 15) == (person["age_group"] == "0-14")
        assert (person["age_in_years"] >= 60) == (person["age"] == "60+")


@pytest.mark.parametrize(
    "work",
    [
        "neighbourhood,work,count\nN,job,60\nN,none,20\nS,job,30\nS,none,10\n",
        "age_group,work,count\n15+,job,300\n15+,none,100\n",
        "age,work,count\n15-64,job,300\n15-64,none,100\n65+,job,30\n65+,none,10\n",
    ],
)
def test_a_table_of_adults_gives_children_nothing(work):
    outcome = made(files(places=PLACES, ages=AGES, work=work), counted_to=120)
    assert tally(records(outcome), "age_group", "work") == {
        ("0-14", "not counted"): 30,
        ("15+", "job"): 90,
        ("15+", "none"): 30,
    }


def test_households_get_attributes_of_their_own():
    cars = "household_size,cars,households\n1,0,10\n2+,1,10\n"
    homes = records(made(files(places=PLACES, ages=AGES, cars=cars)), "households")
    assert {(home["members"] > 1, home["cars"]) for home in homes} == {(False, "0"), (True, "1")}


def test_what_is_assumed_is_said():
    outcome = made(files(places=PLACES))
    assert outcome.figures["people"] == 150
    assert "No table gives ages" in notes(outcome)
    assert "We assume 35% of households" in notes(outcome)
    alone = tally(records(outcome, "households"), "kind")["single",]
    assert alone / outcome.figures["households"] == pytest.approx(0.35, abs=0.02)


def test_children_with_no_adult_are_reported():
    outcome = made(files(ages="area,age,count\nSchool,5-9,4\n"))
    assert "for want of an adult old enough: 4" in notes(outcome)


def assert_plausible(outcome):
    members = defaultdict(list)
    for person in records(outcome):
        members[person["household_id"]].append(person)
    homes = records(outcome, "households")
    assert sorted(members) == [home["household_id"] for home in homes]
    for home in homes:
        own = members[home["household_id"]]
        assert {person["neighbourhood"] for person in own} == {home["neighbourhood"]}
        children = [p["age_in_years"] for p in own if p["household_position"] == "child"]
        adults = [p["age_in_years"] for p in own if p["household_position"] != "child"]
        assert (len(own), len(children)) == (home["members"], home["children_at_home"])
        if not adults:
            assert "for want of an adult" in notes(outcome)
            continue
        assert len(adults) <= 2
        assert min(adults) >= 18
        assert max(adults) - min(adults) <= 20
        assert min(adults) - max(children, default=0) >= 16


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(1, 600), st.integers(0, 99))
def test_everybody_is_in_one_plausible_household(people, seed):
    outcome = made(MODEL.example(), seed, people=people)
    assert len(records(outcome)) == people
    assert_plausible(outcome)


def test_couples_follow_the_settings():
    people = records(made(MODEL.example(), same_gender=0, partner_gap=6))
    couples = defaultdict(dict)
    for person in people:
        if person["household_position"] == "partner":
            couples[person["household_id"]][person["gender"]] = person["age_in_years"]
    gaps = [couple["male"] - couple["female"] for couple in couples.values()]
    assert sum(gaps) / len(gaps) == pytest.approx(6, abs=2)


def test_the_seed_decides_the_people():
    first, again, other = (records(made(MODEL.example(), seed, people=200)) for seed in (1, 1, 2))
    assert first == again != other


def test_progress_only_rises():
    steps = []
    MODEL.run(Settings(), MODEL.read(MODEL.example()), 0, lambda done, of: steps.append(done / of))
    assert steps == sorted(steps)
    assert steps[0] == 0
    assert 0.9 < steps[-1] <= 1


@pytest.mark.parametrize("chosen", [{}, {"vote": "budget"}, {"vote": "budget", "talk": "large"}])
def test_settings_called_unused_change_nothing(chosen):
    others = {"vote_seats": 2, "vote_budget": 9e5, "turnout": 1, "home_pull": 9, "talk": "all"}
    others |= {"talk_share": 0.5, "talk_group": 3, "talk_rounds": 2}
    idle = {name: others[name] for name in others.keys() & MODEL.unused(Settings(**chosen))}
    usual, changed = (made(MODEL.example(), people=300, **chosen, **more) for more in ({}, idle))
    assert idle
    assert changed.detail == usual.detail
