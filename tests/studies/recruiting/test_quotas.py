from contextlib import nullcontext
from threading import Barrier
from types import SimpleNamespace

import pytest

from studies import quotas
from studies.actions.designing import launch
from studies.actions.ending import end
from studies.definition.recruiting import Quota
from studies.models.recruiting import QuotaPlace
from tests.foundation.access.factories import at_once
from tests.studies.recruiting.arrivals import Arrival, recruiting

OLD = {"name": "old", "limit": 1, "when": [{"variable": "age", "test": "above", "value": 60}]}


def test_a_dropouts_place_goes_to_the_next_person_and_is_not_held_twice(db):
    trial = recruiting("link", quotas=[OLD])
    first = Arrival(trial).answer(70)
    second = Arrival(trial).answer(71)
    assert second.row.status == "over_quota"
    assert "NOTYOU" in second.response.text
    assert Arrival(trial).answer(30).page == "last"
    end(first.row, "dropped")
    third = Arrival(trial).answer(72)
    first.send()
    third.send()
    assert (first.row.status, third.row.status) == ("over_quota", "completed")


def test_the_total_counts_people_alone_and_shuts_the_door(db):
    trial = recruiting("link", {"total": 1})
    assert not quotas.is_over(trial.answered({}, mode="simulated"), {})
    first, second = Arrival(trial), Arrival(trial)
    first.send(consent="yes")
    second.send(consent="yes")
    assert (first.row.status, second.row.status) == ("active", "over_quota")
    assert "all the people that it needs" in Arrival(trial).response.text


def test_a_question_still_to_come_is_not_taken_for_an_unanswered_one():
    quota = Quota(name="shy", limit=1, when=[{"variable": "age", "test": "not_answered"}])
    assert [quota.covers(values) for values in ({}, {"age": None}, {"age": 3})] == [0, 1, 0]


@pytest.mark.parametrize("is_locked", [True, False])
def test_the_last_place_goes_to_one_of_four_but_not_without_the_lock(
    transactional_db, monkeypatch, is_locked
):
    trial = recruiting(quotas=[OLD])
    people = [trial.answered({}, status="active") for _ in range(4)]
    if not is_locked:
        all_have_counted, create = Barrier(4), QuotaPlace.objects.bulk_create

        def create_together(places):
            all_have_counted.wait(20)
            create(places)

        monkeypatch.setattr(QuotaPlace.objects, "bulk_create", create_together)
        monkeypatch.setattr(quotas, "transaction", SimpleNamespace(atomic=nullcontext))
        monkeypatch.setattr(quotas, "lock_study", lambda study: None)
    at_once(*[lambda person=person: quotas.is_over(person, {"age": 70}) for person in people])
    assert quotas.filled(trial.study, "real")["old"] == (1 if is_locked else 4)


def test_a_quota_added_later_counts_those_who_came_before(db):
    trial = recruiting("link")
    Arrival(trial).finish(70)
    Arrival(trial).finish(30)
    slow = Arrival(trial)
    trial.study.draft["quotas"] = [OLD | {"limit": 2}]
    trial.study.save()
    launch(trial.study, None)
    assert quotas.filled(trial.study, "real")["old"] == 1
    assert slow.finish(71).row.status == "completed"
    assert Arrival(trial).answer(72).row.status == "over_quota"
