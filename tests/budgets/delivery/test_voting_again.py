from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from budgets.actions.delivering import post_update
from budgets.models import Phase, Process, Standing
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.interventions import annul_election, withdraw_option
from elections.models import Election
from elections.readiness import obstacles
from tests.budgets.delivery.year import decide, update_form, year_with_a_vote
from tests.budgets.factories import staff_client
from tests.elections.factories import Booth

pytestmark = pytest.mark.django_db


def annul_and_ask_again(vote, process):
    annul_election(vote.election, vote.organiser, "Codes were stolen.")
    staff = staff_client(process)
    assert process.url("ballot") in staff.get(process.url("manage")).text
    assert process.url("vote_again") in staff.get(process.url("ballot")).text
    for _twice in range(2):
        page = staff.post(process.url("vote_again"), {"annulled": vote.election.key}, follow=True)
        assert "The new vote is a draft" in page.text
    assert Election.objects.count() == 2
    return Process.objects.get(pk=process.pk)


def test_a_second_vote_decides_afresh_and_a_second_win_keeps_the_projects_news(client):
    vote, process = year_with_a_vote()
    annulled = decide(vote).publish().election
    pond, swing = process.projects.order_by("title")
    post_update(pond, None, **update_form(pond, text="Dug", progress="building"))

    process = annul_and_ask_again(vote, process)
    assert (process.phase, process.election.seed) == (Phase.REVIEWING, "")
    assert (process.election.voters.count(), annulled.ballots.count()) == (0, 2)
    vote.election = process.election
    vote.codes = make_codes(vote.election, vote.organiser, new_batch_secret(), 2)
    vote.open().cast("pond", "pond")
    year = client.get(process.get_absolute_url()).text
    assert annulled.get_absolute_url() in year
    assert vote.election.get_absolute_url() in year
    assert client.get(pond.get_absolute_url()).status_code == 404

    vote.close().publish()
    shown = process.projects.public().values_list("pk", "progress", "option__contest")
    assert list(shown) == [(pond.pk, "building", vote.contest.pk)]
    assert "Dug" in client.get(pond.get_absolute_url()).text
    assert client.get(swing.get_absolute_url()).status_code == 404


def test_what_was_withdrawn_stays_off_the_second_ballot_until_it_is_decided_again():
    vote, process = year_with_a_vote()
    vote.set(closes_at=timezone.now() + timedelta(days=1)).open()
    for key in ("tower", "swing"):
        withdraw_option(vote.contest.options.get(key=key), vote.organiser, f"No room for a {key}.")

    draft = annul_and_ask_again(vote, process).election
    assert list(draft.contests.get().options.values_list("key", "proposal__number")) == [
        ("pond", 1)
    ]
    assert (draft.opens_at, draft.closes_at, vote.contest.options.count()) == (None, None, 3)
    tower = process.proposals.get(number=2)
    assert (tower.standing, tower.reason) == (Standing.SENT, "No room for a tower.")
    assert "wait for review: no. 2." in " ".join(map(str, obstacles(draft)))


def test_a_vote_that_stands_is_not_replaced():
    vote, process = year_with_a_vote()
    form = {"annulled": vote.open().election.key}
    page = staff_client(process).post(process.url("vote_again"), form, follow=True)
    assert "Only a vote that was annulled" in page.text
    assert Election.objects.get() == Process.objects.get().election


def test_a_ballot_page_reads_its_year_once_and_follows_whether_it_is_public():
    vote, process = year_with_a_vote()
    booth = Booth(vote.open())
    for is_public in (True, False):
        Process.objects.update(is_public=is_public)
        with CaptureQueriesContext(connection) as queries:
            page = booth.client.get(vote.url("ballot")).text
        assert sum('FROM "budgets_process"' in query["sql"] for query in queries) == 1
        assert (process.url("map") in page) == (process.url("proposal", 1) in page) == is_public
