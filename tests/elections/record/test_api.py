import html
import json
import re
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from elections.actions.interventions import annul_election
from elections.views import api
from tests.elections.factories import Vote
from tests.elections.record.votes import BALLOTS, published, uploaded, with_district_and_motion

pytestmark = pytest.mark.django_db

VOTES = "/api/v1/votes/"
PAGE = Path(__file__).parents[3] / "docs" / "api.md"


def matches(shown, real):
    """An example has every key. It shows the first of a list, and “…” for what varies."""
    if isinstance(shown, dict):
        return shown.keys() == real.keys() and all(matches(shown[k], real[k]) for k in shown)
    if isinstance(shown, list):
        return len(real) >= len(shown) and all(map(matches, shown, real))
    return shown in ("…", real)


def test_the_examples_in_the_docs_are_what_the_api_answers():
    key = published(rule="greedy").election.key
    examples = re.findall(r"`GET (\S+)`\n.*?```json\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    assert len(examples) == 4
    for path, text in examples:
        real = Client().get(path.replace("KEY", key)).json()
        assert matches(json.loads(text.replace("KEY", key)), real), real


def test_no_total_and_no_seed_is_given_before_publishing(vote):
    one = f"{VOTES}{vote.election.key}/"
    vote.open().cast(*BALLOTS)
    for _phase in ("open", "closed"):
        assert vote.staff().get(one + "results/").status_code == 404
        text = Client().get(one).text
        assert (vote.election.seed in text, '"votes"' in text) == (False, False)
        assert Client().get(one + "turnout/").json()["voted"] == 7
        vote.close()
    vote.publish()
    assert Client().get(one + "results/").json()["contests"][0]["votes"]["Pool"] == 4
    annul_election(vote.election, vote.organiser, "A court said so.")
    assert Client().get(one + "results/").status_code == 404


def test_drafts_rehearsals_and_private_uploads_are_not_there(vote):
    rehearsal = published().set(rehearsal_of=vote.election)
    hidden = [vote.election, rehearsal.election, uploaded(publish=False).election]
    shown = uploaded().election
    assert [each["key"] for each in Client().get(VOTES).json()["votes"]] == [shown.key]
    for ending in ("", "turnout/", "results/"):
        assert {Client().get(f"{VOTES}{e.key}/{ending}").status_code for e in hidden} == {404}
        assert Client().get(f"{VOTES}{shown.key}/{ending}").status_code == 200


def test_the_list_is_paged_with_two_queries(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    keys = [Vote(codes=1).open().election.key for _vote in range(3)]
    with django_assert_num_queries(2):
        first = Client().get(VOTES).json()
    second = Client().get(first["next"]).json()
    assert [each["key"] for each in first["votes"] + second["votes"]] == keys[::-1]
    assert second["next"] is None
    assert "error" in Client().get(VOTES + "?page=x").json()


def test_any_site_may_read_and_no_cookie_is_read_or_set(vote):
    for response, status in (
        (vote.staff().get(VOTES), 200),
        (Client().options(VOTES), 200),
        (Client().get(VOTES + "nothing/"), 404),
        (Client(enforce_csrf_checks=True).post(VOTES), 405),
    ):
        assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
        assert not response.cookies
        assert "Cookie" not in response.get("Vary", "")


def test_the_offered_snippet_may_be_framed_and_the_results_page_may_not():
    vote = published()
    page = Client().get(vote.url("results"))
    assert page["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    framed = vote.staff().get(re.search(r'<iframe src="([^"]+)"', html.unescape(page.text))[1])
    assert "Pool" in framed.text
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors" not in framed["Content-Security-Policy"]
    assert "<form" not in framed.text
    assert not framed.cookies


def test_a_framed_motion_shows_its_verdict_until_the_vote_is_annulled():
    vote = with_district_and_motion()
    url = reverse("elections:embed", args=[vote.election.key, vote.parts[2].pk])
    assert "Carried" in Client().get(url).text
    annul_election(vote.election, vote.organiser, "A court said so.")
    text = Client().get(url).text
    assert ("Carried" in text, "annulled" in text) == (False, True)
