"""What the home page and the demo's guide offer, on a real site and in the demo."""

import pytest

from cmas_site import demo
from elections.demo import OPEN_KEY
from elections.models import Election
from elections.roll import voter_with
from tests.elections.factories import Vote
from tests.foundation.access.factories import make_member, make_organisation, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def town(settings):
    """The demo, with every example deleted."""
    settings.DEMO = True
    town = make_organisation()
    organiser = make_member(town)
    organiser.email = demo.EMAIL
    organiser.save()
    return town


def test_an_empty_site_tells_whoever_runs_it_what_to_do_next(client):
    assert "not set up yet" in client.get("/").text
    organisation = make_organisation()
    staff = signed_in(make_member(organisation))
    assert "Go to your votes" in staff.get("/").text
    page = client.get("/").text
    assert "not set up yet" not in page
    assert "Go to your votes" not in page
    Vote(organisation).open()
    assert "Go to your votes" not in staff.get("/").text


def test_only_the_demo_leads_to_the_guide(client, settings, town):
    assert "/demo/" in client.get("/").text
    assert demo.PASSWORD in client.get("/demo/").text
    settings.DEMO = False
    assert "/demo/" not in client.get("/").text
    assert client.get("/demo/").status_code == 404


def test_the_guide_outlasts_its_examples(client, town):
    page = client.get("/demo/").text
    assert "The example votes have closed" in page
    assert "Start a ready-made study" in page
    assert list(demo.more_to_try(town)) == ["With machines"]


def test_codes_are_given_only_for_an_open_example_in_the_demo(client, settings, town):
    def ask(key):
        return client.post(f"/demo/code/{key}/")

    own, example = Vote(town, codes=1), Vote(town, codes=1)
    own.open()
    example.open()
    Election.objects.filter(pk=example.election.pk).update(key=OPEN_KEY)
    example.election.refresh_from_db()
    first, second = (ask(OPEN_KEY).context["form"].initial["code"] for _ in range(2))
    assert first != second
    assert voter_with(first).election == example.election
    assert ask(own.election.key).url == "/demo/"
    settings.DEMO = False
    assert ask(OPEN_KEY).status_code == 404
    settings.DEMO = True
    example.close()
    assert ask(OPEN_KEY).url == "/demo/"
    assert (own.election.voters.count(), example.election.voters.count()) == (1, 3)
