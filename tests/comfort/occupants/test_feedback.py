from copy import deepcopy
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from comfort.actions import feedback, joining
from comfort.models import Building, Vote
from foundation.access.throttle import Limit
from tests.comfort.occupants.office import Office
from tests.foundation.access.factories import make_member, signed_in


def test_two_taps_need_no_account_even_as_the_hour_ends(office, client, clock):
    client.get(office.url("zone", office.north.key))
    assert not office.people.exists()
    second = office.tap(client, preference=1).url
    clock.now += timedelta(minutes=55)
    client.post(second, {"content": "no"})
    assert list(Vote.objects.values_list("preference", "content")) == [(1, False)]


def test_a_double_click_on_a_first_answer_makes_one_person(office, client):
    client.get(office.url("zone", office.north.key))
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    office.tap(client)
    office.tap(twin)
    assert office.people.count() == 1
    office.tap(Client())
    assert office.people.count() == 2


def test_later_taps_in_an_hour_replace_the_vote_in_any_zone(office, client, clock):
    for _ in range(10):
        office.tap(client)
    office.tap(client, preference=0, zone=office.south)
    assert list(Vote.objects.values_list("zone", "preference")) == [(office.south.pk, 0)]
    clock.now += timedelta(hours=1)
    office.tap(client)
    assert Vote.objects.count() == 2
    assert office.people.get().weight == 1


@pytest.mark.parametrize(
    ("zone", "moment", "start"),
    [
        ("Asia/Kolkata", (10, 25, 9, 10), (10, 25, 8, 30)),
        ("Europe/London", (10, 25, 0, 40), (10, 25, 0, 0)),
        ("Europe/London", (10, 25, 1, 40), (10, 25, 1, 0)),  # The second 01:40 of that night.
    ],
)
def test_a_slot_is_an_hour_of_the_buildings_clock(zone, moment, start):
    slot = feedback.slot_of(Building(timezone=zone), datetime(2026, *moment, tzinfo=UTC))
    assert slot == datetime(2026, *start, tzinfo=UTC)


def test_a_bad_answer_or_another_buildings_zone_stores_nothing(office):
    assert office.tap(preference=7).status_code == 422
    assert office.tap(zone=Office().north).status_code == 404
    assert not office.people.exists()


def test_clearing_cookies_gains_under_four_people_and_returners_count_in_full(office, clock):
    for _ in range(12):
        office.tap()
    assert 3 < sum(person.weight for person in office.people.all()) < 4
    office.tap(HTTP_USER_AGENT="another phone")
    office.tap(REMOTE_ADDR="192.0.2.7")
    office.tap(signed_in(make_member(office.organisation)))
    assert office.people.filter(weight=1).count() == 6

    colleague = Client()
    office.tap(colleague)
    assert office.people.latest("pk").weight < 1
    clock.now += timedelta(days=1)
    colleague.get(office.url("zone", office.north.key))
    assert office.people.latest("pk").weight == 1


def test_passes_made_at_another_poster_gain_nothing_by_moving(office):
    for zone in [office.north] * 3 + [office.south] * 3:
        client = Client()
        office.tap(client, zone=zone)
        office.tap(client, zone=office.north)
    assert office.people.filter(weight=1).count() == 3


def test_a_flood_of_new_passes_is_refused_but_known_people_are_not(office, client, monkeypatch):
    monkeypatch.setattr(joining, "NEW_PASSES", Limit("few", 1, timedelta(hours=1)))
    office.tap(client)
    assert office.tap().status_code == 429
    assert office.people.count() == 1
    assert office.tap(client).status_code == 302


def test_an_account_is_one_person_on_every_device_and_after_signing_out(office, client):
    user = make_member(office.organisation)
    office.tap(client)
    client.force_login(user)
    office.tap(client)
    office.tap(signed_in(user))
    del client.cookies["sessionid"]
    office.tap(client)
    assert office.people.get().user == user
    secret = office.people.get().secret
    assert secret not in client.get(office.url("my_data")).text
    assert secret in signed_in(user).get(office.url("my_data")).text

    client.force_login(make_member(office.organisation))
    office.tap(client)
    assert office.people.count() == 2
