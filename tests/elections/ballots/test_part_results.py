"""Results and explanations for votes with several contests."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from elections.actions.interventions import annul_election, withdraw_option
from elections.headlines import part_url
from explanations.actions import explain_overlooked, explain_result
from explanations.models import Work
from foundation.access.permissions import Role
from tests.elections.ballots.city import City, numbers, send, ticks
from tests.elections.factories import Vote, receipt_on
from tests.foundation.access.factories import make_member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]
PAGES = ("options", "compare", "made_up_ballot", "replay", "flow", "fair", "report")


def explanation(name, contest, *rest):
    return reverse(f"explanations:{name}", args=[contest.election.key, contest.pk, *rest])


def pages_of(contest):
    why = [explanation("option", contest, option.pk) for option in contest.options.all()]
    return [*why, *(explanation(name, contest) for name in PAGES)]


@pytest.fixture
def city():
    """Ranks for the city, ticks in the north, a motion, and nobody at all in the south."""
    city = City(kind="ranked", max_choices=3)
    city.motion = city.add_motion(terms={"quorum": 3})
    city.open()
    for answer in ("abstain", "against", "for", "for"):
        fields = numbers(city.contest, Pool=1, Park=2) | ticks(city.parts["North"], "Pond")
        city.receipt = receipt_on(
            send(city, fields | ticks(city.motion, answer), voting_in="North")
        )
    return city.close()


def test_a_published_vote_shows_each_of_its_parts(city, client):
    city.publish()
    the_overview_leads_to_each_part_and_every_page_of_each_opens(city, client)
    a_motion_gets_a_verdict_and_no_explanations(city, client)
    my_ballot_shows_ranks_and_leads_to_the_other_parts(city, client)


def the_overview_leads_to_each_part_and_every_page_of_each_opens(city, client):
    overview = client.get(city.url("results")).text
    for text in ("<li>Pool</li>", "<li>Pond</li>", "€30 spent of €40", "Nothing won", "Carried"):
        assert text in overview
    for contest in city.election.contests.all():
        assert part_url(contest, is_private=False) in overview
        assert client.get(part_url(contest, is_private=False)).status_code == 200
        for url in pages_of(contest):
            assert client.get(url).status_code == (404 if contest.is_motion else 200), url


def a_motion_gets_a_verdict_and_no_explanations(city, client):
    page = client.get(part_url(city.election.contests.last(), is_private=False)).text
    assert "It needed 2 of the 3 votes, and got 2." in page
    assert "Winners" not in page
    assert "Replay" not in page
    explain_overlooked()
    assert Work.objects.count() == 3


def my_ballot_shows_ranks_and_leads_to_the_other_parts(city, client):
    def mine(contest):
        return client.post(explanation("my_ballot", contest), {"receipt": city.receipt}).text

    assert "Your choice number 2: 2 points" in mine(city.contest)
    assert "Your answer: For" in mine(city.contest)
    assert "You paid €7.50 from your share" in mine(city.parts["North"])
    south = mine(city.parts["South"])
    assert "You did not vote in this part" in south
    assert f'action="{explanation("my_ballot", city.parts["North"])}"' in south


def test_only_roles_that_may_see_results_see_them_unpublished(city, client):
    urls = [part_url(city.contest, is_private=True), *pages_of(city.contest)]
    for role, may in ((Role.OBSERVER, True), (Role.POLL_WORKER, False), (Role.MODERATOR, False)):
        client.force_login(make_member(city.organisation, role))
        assert {client.get(url).status_code == 200 for url in urls} == {may}


def test_an_annulled_vote_shows_no_result_to_anyone(city):
    annul_election(city.publish().election, city.organiser, "Codes were stolen.")
    staff, contest = city.staff(), city.contest
    assert {staff.get(url).status_code for url in pages_of(contest)} == {404}
    assert {staff.get(part_url(contest, private)).status_code for private in (True, False)} == {302}
    explain_result(lambda *_: pytest.fail("It went on"), contest.results.get(official=True).pk)


def test_a_withdrawn_option_cannot_win_and_the_result_says_so(client):
    vote = Vote().open().cast("Pool Park", "Pool Park")
    withdraw_option(vote.contest.options.get(key="Pool"), vote.organiser, "The land was sold.")
    page = client.get(vote.close().publish().url("results")).text
    assert vote.contest.results.get(official=True).count.winners == ("Park",)
    assert "Withdrawn</strong>" in page
    assert "The land was sold." in page


def test_the_overview_takes_no_more_queries_for_more_districts(client):
    def queries(districts):
        city = City(districts={f"Ward {n}": {"A": 1, "B": 2} for n in range(districts)})
        url = city.open().cast("Pool").close().publish().url("results")
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    assert queries(4) <= queries(1)
