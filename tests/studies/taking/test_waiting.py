import pytest

from studies.actions.ending import withdraw
from studies.groups import group_of
from studies.models import Group
from tests.foundation.access.factories import at_once
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, Person, reading

pytestmark = pytest.mark.django_db


def room(arms=(), **settings):
    step = {"kind": "waiting_room", "name": "wait", "size": 2} | settings
    return Trial(step, reading("task"), arms=arms)


def members(person):
    return list(group_of(person.row, "wait").members.all())


def test_a_group_is_of_one_arm_and_mode():
    trial = room(ARMS)
    first = Person(trial, arm="left")
    others = [Person(trial, arm="right"), Person(trial, "simulated", "left")]
    assert "People here now: 1 of 2" in first.send()
    second = Person(trial, arm="left")
    for person in (first, *others):
        person.look()
    assert [p.page for p in (first, second, *others)] == ["task", "task", "wait", "wait"]
    assert members(first) == [first.row, second.row]
    assert first.answers == {"wait_grouped": True, "wait_group": "1", "wait_size": 2}
    withdraw(second.row)
    assert members(first) == [first.row]


@pytest.mark.parametrize("way", ["silent", "closed"])
def test_nobody_who_has_gone_is_grouped_until_they_are_back(way):
    trial = room()
    gone = Person(trial)
    gone.stay_away(50) if way == "silent" else gone.client.post(trial.url("step_out"))
    here = Person(trial)
    assert here.page == "wait"
    gone.look()
    assert members(here) == [gone.row, here.row]


@pytest.mark.parametrize(
    ("settings", "page", "status", "grouped"),
    [
        ({}, "task", "active", False),
        ({"if_alone": "end", "least": 3}, None, "screened_out", False),
        ({"if_alone": "end", "least": 2}, "task", "active", True),
    ],
)
def test_the_wait_ends_when_time_runs_out(settings, page, status, grouped):
    trial = room(size=4, **settings)
    first, second = Person(trial), Person(trial)
    first.spend(301)
    first.look()
    second.look()
    assert (first.page, first.row.status, first.answers["wait_grouped"]) == (page, status, grouped)
    assert second.page == ("task" if grouped else "wait")


def test_previews_and_bots_need_not_wait():
    trial = room()
    preview, bot = Person(trial, "preview"), Person(trial, "simulated")
    preview.send()
    bot.send()
    assert preview.page == bot.page == "task"
    assert (members(preview), group_of(bot.row, "wait")) == ([preview.row], None)


@pytest.mark.django_db(transaction=True)
def test_people_who_arrive_at_one_moment_are_each_in_one_full_group():
    trial = Trial(reading("first"), {"kind": "waiting_room", "name": "wait", "size": 2})
    people = [Person(trial) for _ in range(6)]
    at_once(*(person.send for person in people))
    assert [group.members.count() for group in Group.objects.all()] == [2, 2, 2]
    assert [person.row.groups.count() for person in people] == [1] * 6
