import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from comfort.actions import asking
from tests.comfort.occupants.office import MONDAY


def link_in(message):
    return re.search(r"/comfort/\w+/mail/\S+", message.body)[0]


@pytest.mark.parametrize("limit", [0, 1, 2, 5])
def test_no_seven_days_hold_more_asks_than_the_limit(office, limit):
    office.building.open_days = every_day = list(range(7))
    office.building.save()
    person = office.people.create(
        zone=office.north, days=every_day, arrives=9, leaves=17, asks_a_week=limit
    )
    moments = [MONDAY + timedelta(hours=3 * step) for step in range(8 * 16)]
    asked = [moment for moment in moments if asking.take_turn(person, moment)]
    weeks = [sum(m <= at < m + timedelta(days=7) for at in asked) for m in moments]
    assert max(weeks) == limit
    assert all(9 <= at.astimezone(office.building.clock).hour < 17 for at in asked)


def test_the_page_asks_once_and_not_soon_after_a_vote(office, client, clock):
    office.fill_in(client, asks_a_week=5)
    office.tap(client)
    assert not client.get(office.url("my_day")).context["is_asked"]
    clock.now += timedelta(hours=4)
    assert "How would you like it now?" in client.get(office.url("my_day")).text
    assert not client.get(office.url("my_day")).context["is_asked"]


def test_mail_needs_agreement_shares_the_limit_and_stops(office, client, clock, outbox):
    def a_day_passes():
        for _ in range(24):
            with transaction.atomic():  # Jobs run as it ends.
                asking.mail_those_due()
            clock.now += timedelta(hours=1)

    office.fill_in(client, asks_a_week=1, email="Ann@Example.org")
    link = link_in(outbox[0])
    Client().get(link)
    Client().post(link.replace("/mail/", "/mail/9"), {"start": ""})
    Client().post(link[:-2] + "x/", {"start": ""})
    a_day_passes()
    assert len(outbox) == 1

    Client().post(link, {"start": ""})
    a_day_passes()
    assert [message.to for message in outbox] == [["ann@example.org"]] * 2
    assert office.people.get().secret not in outbox[1].body
    clock.now += timedelta(days=1)
    assert not client.get(office.url("my_day")).context["is_asked"]

    Client().post(link_in(outbox[1]), {"stop": ""})
    clock.now += timedelta(days=6)
    a_day_passes()
    assert len(outbox) == 2
    assert office.people.get().email == ""


def test_one_address_is_asked_for_one_profile_and_cannot_be_pestered(office, outbox):
    for _ in range(3):
        office.fill_in(Client(), asks_a_week=1, email="ann@example.org")
        Client().post(link_in(outbox[-1]), {"start": ""})
    assert office.people.filter(email_is_confirmed=True).count() == 1
    assert office.fill_in(Client(), email="ann@example.org").status_code == 422
    assert (len(outbox), office.people.count()) == (3, 3)


def test_mail_is_in_the_language_in_which_the_address_was_given(office, client, clock, outbox):
    client.get("/?lang=de")
    office.fill_in(client, asks_a_week=1, email="ann@example.org")
    Client().post(link_in(outbox[0]), {"start": ""})
    for _ in range(24):
        with transaction.atomic():
            asking.mail_those_due()
        clock.now += timedelta(hours=1)
    assert ["Sie" in message.body for message in outbox] == [True, True]
