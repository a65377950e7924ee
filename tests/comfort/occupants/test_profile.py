import re
from itertools import permutations

import pytest

from comfort.engine.day_schedules import SCHEDULES, wishes
from comfort.templatetags.comfort import degrees


@pytest.mark.parametrize(
    ("celsius", "unit", "text"),
    [(20, "F", "68 °F"), (21.5, "F", "70.7 °F"), (21.96, "C", "22 °C"), (None, "C", "–")],
)
def test_degrees_read_as_on_a_thermometer(celsius, unit, text):
    assert degrees(celsius, unit).replace("\N{NO-BREAK SPACE}", " ") == text


def test_a_ranking_fills_gaps_near_its_first_choice_and_overrides_nothing():
    assert wishes({}, []) == {}
    assert wishes({}, ["warm", "cool"])["morning"] == pytest.approx((4 * 24 + 20) / 5)
    for ranking in permutations(SCHEDULES):
        filled = wishes({"morning": 17}, ranking)
        assert filled["morning"] == 17
        assert abs(filled["afternoon"] - SCHEDULES[ranking[0]][1]) < 1


def test_a_profile_is_stored_in_celsius_and_saving_it_again_changes_nothing(office, client):
    answers = {"morning_temperature": "23.5", "afternoon_air": 0, "rank_warm": 1, "rank_cool": 4}
    office.fill_in(client, unit="F", asks_a_week=2, **answers)
    person = office.people.get()
    assert (person.temperatures, person.ventilation) == ({"morning": 23.5}, {"afternoon": 0})
    assert (person.ranking, person.unit, person.zone) == (["warm", "cool"], "F", office.north)

    office.people.update(temperatures={"morning": 21.3, "evening": 22}, asks_a_week=3, arrives=6)
    before = office.people.values().get()
    form = client.get(office.url("profile")).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    assert client.post(office.url("profile"), shown).status_code == 302
    assert office.people.values().get() == before


def test_mistakes_are_named_what_was_chosen_stays_and_nothing_is_saved(office, client):
    page = office.fill_in(client, leaves=9, rank_warm=1, rank_cool=1, morning_temperature="23.5")
    assert page.status_code == 422
    assert set(page.context["form"].errors) == {"leaves", "rank_warm"}
    assert 'value="23.5" selected' in page.text
    assert not office.people.exists()


def test_the_plan_is_explained_in_their_unit_and_follows_a_move(office, client):
    office.fill_in(client, morning_temperature="25.0")
    page = client.post(office.url("choose_unit", office.north.key), {"unit": "F"}, follow=True)
    assert "77\N{NO-BREAK SPACE}°F" in page.text
    assert page.context["reasons"]
    assert "\N{NO-BREAK SPACE}°C" not in page.text
    page = client.post(office.url("move", office.south.key), follow=True)
    assert "The plan for South" in page.text


def test_a_stranger_sees_the_plan_and_is_not_stored(office, client):
    page = client.post(office.url("choose_unit", office.north.key), {"unit": "F"}, follow=True)
    assert "\N{NO-BREAK SPACE}°F" in page.text
    assert not office.people.exists()


def test_a_new_profile_offers_the_zone_that_was_scanned_or_else_none(office, client):
    def offered():
        page = client.get(office.url("profile")).text
        return re.search(r'name="zone".*?<option value="(\w*)" selected', page, re.DOTALL)[1]

    assert offered() == ""
    client.post(office.url("zone", office.south.key), {"preference": 0})
    assert offered() == office.south.key
