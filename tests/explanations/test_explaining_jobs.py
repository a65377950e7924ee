import threading
from unittest.mock import Mock

import pytest
from django.urls import reverse

from elections.actions.importing import recount_upload
from elections.queries import profile_of
from explanations import actions
from explanations.engine.votes.reasons import find_reasons
from explanations.engine.votes.what_if import WhatIf, what_it_would_take
from explanations.models import OptionReason, Part, Work
from explanations.parts import PARTS
from foundation.jobs.models import Job
from tests.explanations.results import explained_of, member_of, upload
from tests.foundation.access.factories import make_member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]


def quiet(done, total):
    pass


def broken(*_arguments):
    raise RuntimeError("a fault")


def searched(explained):
    rows = explained.result.reasons.filter(what_if_json__isnull=False)
    return set(rows.values_list("key", flat=True))


@pytest.fixture
def unsearched(monkeypatch):
    """A result whose jobs stay in the queue from here on, and whose search has yet to begin."""
    explained = upload()
    explained.result.reasons.update(what_if_json=None)
    monkeypatch.setattr("foundation.jobs.actions.run_job", Mock())
    return explained


@pytest.fixture
def stage_is_slow(monkeypatch):
    """The search for Stage lasts until this event is set."""
    released = threading.Event()
    monkeypatch.setattr(actions, "LOOK_UP_EVERY", 0.01)

    def search(profile, method, key, limit):
        if key == "Stage":
            released.wait(60)
        return what_it_would_take(profile, method, key, limit)

    monkeypatch.setattr(actions, "what_it_would_take", search)
    yield released
    released.set()


def test_counting_stores_every_reason_and_part_exactly():
    explained = upload()
    rows = explained.reasons(explained.options)
    expected = find_reasons(profile_of(explained.contest), explained.count)
    assert {key: row.reason for key, row in rows.items()} == expected
    assert searched(explained) == {"Park", "Stage"}
    assert set(explained.result.parts.values_list("name", flat=True)) == set(PARTS)


def test_a_recount_replaces_what_was_stored():
    before = upload(publish=False)
    recount_upload(before.contest, make_member(before.election.organisation), "greedy")
    after = explained_of(before.election)
    for model in (OptionReason, Part, Work):
        assert set(model.objects.values_list("result", flat=True)) == {after.result.pk}
    assert after.reasons(["Park"])["Park"].reason.code == "most-votes"
    actions.explain_result(quiet, before.result.pk)
    actions.search_what_ifs(quiet, before.result.pk)
    assert OptionReason.objects.count() == 4


@pytest.mark.parametrize("is_wanted", [True, False])
def test_the_search_steps_aside_for_another_job_and_carries_on(
    unsearched, stage_is_slow, is_wanted
):
    if is_wanted:
        other = Job.objects.create(organisation=unsearched.election.organisation, function="count")

    def release_if_it_stays_after_park(done, total):
        if done:
            stage_is_slow.set()

    actions.search_what_ifs(release_if_it_stays_after_park, unsearched.result.pk)
    assert ("Stage" in searched(unsearched)) != is_wanted
    if is_wanted:
        follower = Work.objects.get().job
        assert follower.state == "queued"
        assert follower.created_at > other.created_at
        Job.objects.update(state="done")
        stage_is_slow.set()
        actions.search_what_ifs(quiet, **follower.arguments)
    assert searched(unsearched) == {"Park", "Stage"}


def test_a_search_that_is_run_again_keeps_what_it_had_found(unsearched, monkeypatch):
    unsearched.result.reasons.filter(key="Park").update(what_if_json={"id": "Park"})
    asked = []
    monkeypatch.setattr(
        actions, "what_it_would_take", lambda _p, _m, key, _t: asked.append(key) or WhatIf(key)
    )
    actions.search_what_ifs(quiet, unsearched.result.pk)
    assert asked == ["Stage"]


def test_the_search_ends_at_its_limit_and_the_page_says_so(client, unsearched, stage_is_slow):
    Work.objects.update(seconds_searched=actions.SEARCH_TIME_LIMIT)
    actions.search_what_ifs(quiet, unsearched.result.pk)
    assert not Job.objects.filter(state="queued").exists()
    assert "This was not worked out" in client.get(unsearched.option_url("Stage")).text


def test_reasons_show_while_the_search_runs(client, unsearched):
    Job.objects.update(state="running", percent=40)
    page = client.get(unsearched.option_url("Park")).text
    assert 'data-reason="money-spent"' in page
    assert 'max="100" value="40"' in page
    answer = client.get(unsearched.url("progress"), {"job": unsearched.job.pk}).json()
    assert answer == {"finished": False, "percent": 40}


@pytest.mark.parametrize("stage", ["_store_reasons", "what_it_would_take"])
def test_a_failure_is_shown_and_only_an_organiser_can_start_again(client, monkeypatch, stage):
    with monkeypatch.context() as patch:
        patch.setattr(actions, stage, broken)
        explained = upload()
    election, url, member = explained.election, explained.option_url("Park"), member_of(explained)
    inside = [election.organisation.slug, election.key]
    restart = reverse("explanations:restart", args=[*inside, explained.contest.pk])
    assert "could not be worked out" in client.get(url).text
    assert restart not in client.get(url).text
    assert restart in member.get(url).text
    assert restart in member.get(reverse("elections:private_results", args=inside)).text
    client.post(restart)
    assert not searched(explained)
    member.post(restart)
    assert "would have won" in client.get(url).text
    jobs = Job.objects.count()
    member.post(restart)
    assert Job.objects.count() == jobs


def test_a_result_that_was_never_announced_is_explained_later():
    explained = upload()
    for model in (OptionReason, Part, Work):
        model.objects.all().delete()
    actions.explain_overlooked()
    assert searched(explained) == {"Park", "Stage"}
