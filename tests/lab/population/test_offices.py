"""Tables as statistics offices lay them out: wide, with totals, and with counts withheld."""

import pytest

from tests.lab.population.tables import AGES, GENDERS, PLACES, files, made, notes, records, tally

BY_GENDER = {("N", "female"): 60, ("N", "male"): 40, ("S", "female"): 20, ("S", "male"): 30}


@pytest.mark.parametrize(
    "wide",
    [
        "neighbourhood,female,male\nN,60,40\nS,20,30\n",
        "Ward name,Year,All persons,female,male\nNorth,2021,100,60,40\nSouth,2021,50,20,30\n",
        "Sex\n\nWard code,Ward,Total,female,male\nN,North,100,60,40\nS,South,50,20,30\n"
        ",Total,150,80,70\n\nSource: made up,,,,\n",
        "ward,Sex: Total; measures: Value,Sex: female; measures: Value,Sex: male\n"
        "N,100,60,40\nS,50,20,30\n",
        "ward,female 0-14,female 15+,male 0-14,male 15+\nN,10,50,10,30\nS,5,15,5,25\n",
        "ID,ward,sex,count\n1,N,female,60\n2,N,male,40\n3,S,female,20\n4,S,male,30\n",
        "ward,age,female,male\nN,All ages,60,40\nS,All ages,20,30\n",
        "neighbourhood,female,male\nN,60,c\nS,[x],30\n",
    ],
)
def test_a_wide_table_gives_what_a_long_one_does(wide):
    outcome = made(files(places=PLACES, other=AGES, table=wide))
    assert tally(records(outcome), "neighbourhood", "gender") == BY_GENDER
    assert outcome.detail["order"] in (["gender", "age_group"], ["gender", "age", "age_group"])


def test_one_table_can_hold_every_topic_and_the_sizes():
    profile = (
        "Ward,Population,Hectares,Women,Men,Aged 0 to 14,Aged 15+,"
        "Home: owned,Home: let,Home: let: private,Home: let: social\n"
        'N,"1,000",7.5,600,400,200,800,500,500,100,400\nS,50,2.5,20,30,10,40,50,0,0,0\n'
    )
    outcome = made(files(profile=profile))
    people = records(outcome)
    assert tally(people, "gender") == {("Women",): 620, ("Men",): 430}
    assert tally(people, "age") == {("Aged 0 to 14",): 210, ("Aged 15+",): 840}
    assert tally(people, "home") == {("owned",): 550, ("let: private",): 100, ("let: social",): 400}
    assert "left out: Hectares, Home: let." in notes(outcome)
    assert len({row["table"] for row in records(outcome, "fit")}) == 3


def test_columns_that_add_up_to_a_total_are_named_by_the_file_or_another_table():
    wide = {"Travel by ward 2021.csv": b"ward,Total,car,bus,foot\nN,100,70,20,10\nS,50,0,0,50\n"}
    expected = {("car",): 70, ("bus",): 20, ("foot",): 60}
    assert tally(records(made(wide)), "travel") == expected
    region = files(region="mode,fit,count\ncar,no,1\nbus,no,1\nfoot,yes,1\n")
    assert tally(records(made(wide | region)), "fit") == {("no",): 90, ("yes",): 60}


def test_withheld_counts_share_what_is_left_as_elsewhere():
    pets = "area,Pet: none,Pet: cat,Pet: dog\nN,60,30,10\nS,42,..,..\n"
    outcome = made(files(places=PLACES, pets=pets))
    found = tally(records(outcome), "neighbourhood", "pet")
    assert (found["S", "none"], found["S", "cat"], found["S", "dog"]) == (42, 6, 2)
    assert "“pets.csv”: 2. They were estimated" in notes(outcome)


def test_a_withheld_neighbourhood_in_a_table_of_adults_gets_the_others_shares():
    work = "area,Work: job,Work: none\nN,60,20\nS,.,.\n"
    people = records(made(files(places=PLACES, ages=AGES, work=work), counted_to=120))
    assert tally(people, "neighbourhood", "work")["S", "job"] == 30


def test_one_heading_may_have_other_ages_and_other_words_for_genders():
    region = "age_group,sex,count\n0-17,Women,1\n0-17,Men,1\n18+,Women,3\n18+,Men,3\n"
    people = records(made(files(places=PLACES, ages=AGES, genders=GENDERS, region=region)))
    assert len(tally(people, "gender")) == 2
    for person in people:
        assert (person["age_in_years"] < 15) == (person["age_group"] == "0-14")
        assert (person["age_in_years"] < 18) == (person["age_group_in_2_ranges"] == "0-17")


@pytest.mark.parametrize("districts", ["", "East,60\nWest,40\n"])
def test_a_city_listed_among_its_neighbourhoods_is_pointed_out(districts):
    parts = f"area,count\n{districts}A,30\nB,30\nC,20\nD,15\nE,5\n"
    assert "“Riverton” is as large as a total" in notes(made(files(a=parts + "Riverton,100\n")))
    assert "as large as a total" not in notes(made(files(a=parts)))


def test_a_profile_has_descriptions_and_topics_that_count_households():
    profile = (
        "ward,Borough,Population,Women,Men,Household type: single,Household type: couple\n"
        "N,East,100,50,50,60,20\nS,West,50,25,25,10,20\n"
    )
    outcome = made(files(profile=profile), same_gender=0)
    assert outcome.detail["order"] == ["gender"]
    assert tally(records(outcome, "households"), "kind") == {("single",): 70, ("couple",): 40}


def test_each_neighbourhood_has_its_own_share_of_people_living_alone():
    sizes = "area,Household size: 1,Household size: 2\nN,80,10\nS,10,20\n"
    homes = records(made(files(places=PLACES, sizes=sizes)), "households")
    assert tally(homes, "neighbourhood", "members") == {
        ("N", 1): 80,
        ("N", 2): 10,
        ("S", 1): 10,
        ("S", 2): 20,
    }
