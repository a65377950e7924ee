"""Each field of each form is given odd values in turn, while the other fields are valid."""

from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from elections.models.election import new_key
from elections.templatetags.elections import manage_url
from tests.elections.ballots.city import numbers
from tests.elections.factories import Booth, hidden
from tests.elections.paper.polling import Worker, city, strike
from tests.walker import Walker, undone

pytestmark = pytest.mark.django_db

ODD = (
    *("", "1\0", "-1", "9" * 19, "9" * 5000, "1e999", "٣", "²", "1/٠", "%(x)s{0}\n"),
    *("0001-01-01T00:00", "2030-01-01T00:00+01:00"),
)


@pytest.fixture(autouse=True)
def no_nul_reaches_the_database():
    """SQLite takes one, but PostgreSQL fails."""

    def check(execute, sql, values, many, context):
        assert not any("\0" in v or "\\u0000" in v for v in values or () if isinstance(v, str)), sql
        return execute(sql, values, many, context)

    with connection.execute_wrapper(check):
        yield


def assert_no_server_error(client, url, **valid):
    with undone():
        assert client.post(url, valid).status_code in (200, 302), url
    for name in valid:
        for value in ODD:
            with undone():
                assert client.post(url, valid | {name: value}).status_code < 500


def test_setting_up():
    vote = city()
    client, part, motion = Walker(vote.organiser), vote.parts["East"], vote.parts["motion"]
    stake = {"kind": "budget", "budget": "5", "seats": "2", "currency": "EUR"}
    details = {"title": "T", "description": "", "timezone": "UTC", "closes_at": "", **stake}
    create = reverse("elections:create", args=[vote.organisation.slug])
    assert_no_server_error(client, create, key=new_key(), opens_at="", **details)
    add = manage_url("add_part", vote.election, "district")
    assert_no_server_error(client, add, name="West", like="", kind="seats", seats="1")
    assert_no_server_error(client, manage_url("options", part), title="T", cost="1", categories="")
    assert_no_server_error(client, manage_url("limits", part), group=["Trees", "Lamps"])
    limits = dict.fromkeys(("total_points", "max_points", "min_choices", "min_support"), "1")
    rules = {"kind": "points", "rule": "mes", "max_choices": "", "completion": ""}
    assert_no_server_error(client, manage_url("rules", part), **limits, **rules)
    terms = {"majority_is": "more", "majority": "1/2", "quorum_is": "more", "quorum": "1/2"}
    assert_no_server_error(client, manage_url("rules", motion), entitled="9", **terms)


def test_stepping_in(vote):
    vote.set(closes_at=timezone.now() + timedelta(days=1)).open()
    client, reason = Walker(vote.organiser), {"reason": "Snow", "form_key": new_key()}
    assert_no_server_error(client, vote.manage("extend"), until="2999-01-01T00:00", **reason)
    option = vote.contest.options.first().pk
    assert_no_server_error(client, vote.manage("withdraw"), option=option, **reason)
    assert_no_server_error(client, vote.manage("close"), **reason)


@pytest.mark.parametrize(("district", "option"), [("North", "Rink"), ("South", "Well")])
def test_voting(district, option):
    vote = city(rule="any").set(asks_demographics=True).open()
    booth = Booth(vote)
    fields = {"pass": booth.signed_pass, "voting_in": district, "about-age": ""}
    fields |= numbers(vote.parts[district], **{option: "1"})
    fields |= {f"choice-{vote.parts[''].pk}": "Pool", f"choice-{vote.parts['motion'].pk}": "for"}
    assert_no_server_error(booth.client, vote.url("ballot"), do="cast", **fields)
    assert_no_server_error(booth.client, vote.url("check"), receipt="1" * 24)


def test_paper():
    vote = city().open()
    strike(vote, vote.homes["North"][0])
    worker = Worker(vote).start("North")
    client, found = worker.client, hidden(worker.find(vote.codes[0]), "voter")
    assert_no_server_error(client, vote.manage("paper_desk"), who="Ann")
    assert_no_server_error(client, vote.manage("paper_strike"), voter=found)
    assert_no_server_error(client, vote.manage("paper_batches"), key=new_key(), name="A", sheet=1)
    typing = manage_url("paper_typing", vote.election, worker.batch)
    assert_no_server_error(client, typing, key="0" * 32, marks="1 11=2", do="")
    for value in ODD:
        assert worker.preview(f"Paper,1,2,3,4,5,6,7,11,12,13\n{value},{value}" + ",1" * 9).text
    seen = {"struck_off": 1, "entered": 0, "spoilt": 0, "reason": "Lost"}
    assert_no_server_error(Walker(vote.close().organiser), vote.manage("paper_complete"), **seen)
