"""A case's page, and the vote that is made from its links."""

import re
from fractions import Fraction

import pytest

from elections.models import Election
from foundation.access.permissions import Role
from lab.schools.drawing import draw
from tests.elections.factories import hidden
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.lab.schools.towns import NODES, outcome, road
from tests.lab.site.making import finished_run

pytestmark = pytest.mark.django_db


def case_of(files, role=Role.ORGANISER, **settings):
    organisation = make_organisation()
    settings = {"links": 2, "rounds": 3, "lotteries": 1, "strategy": "closeness"} | settings
    run = finished_run(organisation, "schools", settings=settings, files=files)
    return signed_in(make_member(organisation, role)), run.case_url(1)


def vote_form(files, **settings):
    client, url = case_of(files, **settings)
    url = re.search(r'href="([^"]+)">Put these links', client.get(url).text)[1]
    given = {"title": "Buses", "budget": "5000", "currency": "EUR"}
    given["key"] = hidden(client.get(url), "key")
    return lambda **more: client.post(url, given | more)


def test_the_map_puts_north_up_and_keeps_distances_true():
    # At 60° north, a degree of longitude is half as long as one of latitude.
    nodes = "node,lon,lat\na,0,59.5\nb,0,60.5\nc,1,60.5\nd,1,59.5\ne,0.5,60\n"
    drawn = draw(outcome(road(nodes=nodes), strategy="none").detail)
    assert (drawn["width"], drawn["height"]) == (580, 1080)
    assert {s["name"]: s["at"] for s in drawn["schools"]} == {
        "West": (40, 1040),
        "East": (290, 540),
    }
    assert [(home["name"], home["tone"]) for home in drawn["homes"]] == [
        ("a", 1), ("b", 1), ("d", 0), ("e", 0),
    ]  # fmt: skip


def test_names_stay_text_and_too_few_links_are_explained():
    files = road(nodes=NODES.replace("Aton", "<b>A</b>"))
    client, url = case_of(files, links=9, strategy="group_degree")
    page = client.get(url).text
    assert "<b>A" not in page
    assert "&lt;b&gt;A&lt;/b&gt; to " in page
    assert "of the 9 links asked for" in page


def test_the_page_names_an_interchange_and_what_was_assumed():
    edges = "source,target\na,b\nb,c\nc,d\nd,e\ne,f\n"
    files = road(edges=edges, schools="name,node,capacity\nFar,f,20\nShut,a,0\n")
    client, url = case_of(files, links=3)
    page = client.get(url).text
    assert "3 of the 3 links meet at f," in page
    assert "No pupils live there." in page
    assert "Schools with no places were left out: Shut." in page
    client, url = case_of(files, links=2)
    assert "links meet at" not in client.get(url).text


def test_costs_are_typed_or_estimated_and_voters_are_told_which():
    send = vote_form(road(nodes=NODES), strategy="random", longest_link=2.5)
    assert "Enter this, or a cost for every link." in send(cost_1="70.50").text
    assert "They are 4.4 km long in all." in send().text
    assert send(cost_per_km="lots").status_code == 422
    assert not Election.objects.exists()

    for _twice in range(2):
        assert send(cost_1="70.50", cost_per_km="1000").status_code == 302

    election = Election.objects.get()
    contest = election.contests.get()
    assert (election.title, election.phase, contest.budget) == ("Buses", "draft", 5000)
    typed, estimated = contest.options.order_by("key")
    assert (typed.cost, estimated.cost) == (Fraction("70.5"), 2224)
    assert "estimate" not in typed.description
    assert "2.2 km apart. The cost is an estimate" in estimated.description


def test_without_coordinates_every_cost_is_asked_for():
    send = vote_form(road())
    assert "Enter its cost." in send(cost_1="10", cost_per_km="5").text
    send(cost_1="10", cost_2="20")
    options = Election.objects.get().contests.get().options.order_by("key")
    assert [option.cost for option in options] == [10, 20]
    schools = {re.search(r"make (\w+) easier", option.description)[1] for option in options}
    assert schools == {"West", "East"}


def test_a_researcher_sees_the_links_but_cannot_make_a_vote():
    client, url = case_of(road(), Role.RESEARCHER)
    assert "An organiser can put these links" in client.get(url).text
    assert client.post(url + "links-vote/").status_code == 403


def test_a_case_without_links_offers_no_vote():
    client, url = case_of(road(), strategy="none")
    assert "This case adds no links." in client.get(url).text
    assert client.get(url + "links-vote/").status_code == 404
