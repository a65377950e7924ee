import os

import pytest
from django.test import Client
from django.urls import reverse

from elections.verification import verifications
from tests.elections.journeys.journey import Journey
from tests.walker import Walker

pytestmark = pytest.mark.django_db

SEEDS = range(*map(int, os.environ.get("JOURNEYS", "6").split()))
"""JOURNEYS="100 300" tries those seeds instead."""


@pytest.mark.parametrize("seed", SEEDS)
def test_a_vote_that_opens_is_published_explained_and_verified(seed):
    vote = Journey(seed).draft()
    vote.post("open")
    if vote.election.is_editable:
        obstacles = vote.client.get(vote.manage("checklist")).context["obstacles"]
        pytest.skip(f"This draft does not open: {obstacles[0]}")
    vote.vote().finish()
    causes = [each.cause for each in verifications(vote.election)]
    assert vote.election.has_public_totals, (causes, vars(vote.election.count_job))
    for contest in vote.election.contests.all():
        record, result = vote.record(contest), contest.results.get(official=True)
        marked = [ballot[contest] for ballot in vote.ballots if ballot.get(contest)]
        options = contest.options.all()
        assert result.voters == len(marked)
        assert result.votes == {o.key: sum(o in marks for marks in marked) for o in options}
        assert not {o.key for o in options if o.withdrawn} & set(record.result["winners"])
        mine = reverse("explanations:my_ballot", args=[vote.election.key, contest.pk])
        for receipt in [] if contest.is_motion else vote.receipts[:2]:
            page = Client().post(mine, {"receipt": receipt}, follow=True)
            assert page.status_code == 200
    pages = vote.public_pages()
    assert {url: status for url, status in pages.items() if status != 200} == {}

    vote.post("annul", reason="The hall was locked.", sure="on")
    api = reverse("elections:api_results", args=[vote.election.key])
    stranger = Walker()
    shown = {url for url in [*pages, api] if stranger.get(url).status_code == 200}
    assert shown <= {vote.url(name) for name in ("vote", "opening", "check")}
