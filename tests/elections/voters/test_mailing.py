from contextlib import suppress

import pytest
from django.test import Client

from elections.actions import mailing
from elections.models import Mailing, Voter
from elections.roll import voter_with
from foundation.mail import Connection
from tests.elections.voters.town import Town, by_code, codes_in, is_ballot

pytestmark = pytest.mark.django_db

EVERYONE = ["zaneta@example.org", "nikos@example.org", "olga@example.org"]


@pytest.fixture
def town(smtp_server):
    return Town(codes=False, links=True).enrol().open()


def test_each_person_is_mailed_their_own_link_once(town, smtp_server):
    for key in ("a" * 12, "a" * 12, "b" * 12):
        town.mail(key=key)
    assert smtp_server.recipients == EVERYONE
    assert "Dear Νίκος Παππάς," in smtp_server.messages[1].get_content()
    links = [smtp_server.link(index).split("#") for index in range(3)]
    assert [voter_with(code).email for _address, code in links] == EVERYONE
    assert not codes_in(str([*Voter.objects.order_by("pk").values(), *Mailing.objects.values()]))


def test_opening_a_link_changes_nothing(town, smtp_server):
    town.mail()
    before = list(Voter.objects.order_by("pk").values())
    assert Client().get(smtp_server.link()).status_code == 200
    assert list(Voter.objects.order_by("pk").values()) == before


def test_a_reminder_skips_those_who_voted_repeats_the_link_and_leaves_no_mark(town, smtp_server):
    town.mail()
    town.finish(by_code(*codes_in(smtp_server.link(1))))
    before = list(Voter.objects.order_by("pk").values())
    town.mail("reminders")
    assert smtp_server.recipients[3:] == [EVERYONE[0], EVERYONE[2]]
    assert smtp_server.link(3) == smtp_server.link(0)
    assert list(Voter.objects.order_by("pk").values()) == before


def test_a_refused_address_is_reported_and_can_be_tried_again(town, smtp_server):
    smtp_server.refused = {EVERYONE[1]}
    page = town.mail()
    assert EVERYONE[1] in page.text
    assert "Sent: 2. Refused: 1." in page.text
    smtp_server.refused = set()
    assert EVERYONE[1] not in town.mail(retry="on").text
    assert smtp_server.recipients == [EVERYONE[0], EVERYONE[2], EVERYONE[1]]


@pytest.mark.parametrize("is_reminder", [False, True])
def test_a_killed_job_goes_on_without_mailing_twice(town, smtp_server, monkeypatch, is_reminder):
    if is_reminder:
        town.mail()
        smtp_server.recipients.clear()
    letter = town.election.mailings.create(key="k", is_reminder=is_reminder, subject="Vote")
    send = Connection.send

    def send_and_die(post, to, *message, **options):
        send(post, to, *message, **options)
        if to == EVERYONE[1]:
            raise SystemExit

    monkeypatch.setattr(Connection, "send", send_and_die)
    for _attempt in range(3):
        with suppress(SystemExit):
            mailing.send_mailing(lambda *_: None, letter.pk)
    assert smtp_server.recipients == EVERYONE
    assert Voter.objects.get(mail_problem="unsure").email == EVERYONE[1]


def test_when_the_server_turns_mail_away_for_now_nobody_is_skipped(town, smtp_server):
    accept, is_busy = smtp_server.handle_DATA, [True]

    async def answer(*delivery):
        return "451 Busy" if is_busy and smtp_server.messages else await accept(*delivery)

    smtp_server.handle_DATA = answer
    assert "code 451" in town.mail().text
    is_busy.clear()
    town.client.post(town.manage("mail"), {"mailing": Mailing.objects.get().key})
    assert smtp_server.recipients == EVERYONE
    assert is_ballot(by_code(*codes_in(smtp_server.link(1))))


def test_a_sample_goes_to_the_organiser_alone_and_its_link_cannot_vote(town, smtp_server):
    before = list(Voter.objects.order_by("pk").values())
    page = town.mail(sample="", text="Hello {name}, my own words")
    assert smtp_server.recipients == [town.organiser.email]
    assert "my own words" in page.text
    assert "my own words" in smtp_server.messages[0].get_content()
    assert "cannot vote" in by_code(smtp_server.link().split("#")[1]).text
    assert (list(Voter.objects.order_by("pk").values()), Mailing.objects.count()) == (before, 0)
    town.mail()
    assert is_ballot(by_code(smtp_server.link().split("#")[1]))


def test_a_sample_that_fails_says_why_and_keeps_the_text(town, settings):
    settings.MAILERS = {}
    page = town.mail(sample="", text="My own words")
    assert "cannot send email" in page.text
    assert "My own words" in page.text
