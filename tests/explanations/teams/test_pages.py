from dataclasses import replace

import pytest
from django.urls import reverse

from explanations.teams import views

pytestmark = pytest.mark.django_db
NEVER = {"task1": "person", "task2": "rubble"}


def asked(client, **plan):
    return client.get(reverse("teams:why_not"), {"task1": ""} | plan)


def test_the_summary_is_a_plan_that_the_team_is_said_to_follow_as_often(client):
    usual = client.get(reverse("teams:summary")).context["overview"]["usual"]
    plan = {}
    for step, row in enumerate(usual["chart"].rows, 1):
        crew = {robot: cell.task for robot, cell in zip("abc", row.cells, strict=True) if cell.task}
        plan |= {f"task{step}": max(crew.values()), f"crew{step}": "-".join(crew)}
    assert len(plan) == 8
    assert f"did this in {usual['count']} of 1,500 missions" in asked(client, **plan).text


def test_a_plan_that_was_never_seen_is_explained_and_not_called_impossible(client):
    page = asked(client, **NEVER).text
    assert "first fails at step 1: the trapped person" in page
    assert "when the rubble had been dealt with" in page
    assert "does not mean impossible" in page


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({}, "Choose at least one task"),
        ({"task1": "fire", "task3": "fire"}, "Each task is done once"),
        ({"task1": "fire", "crew2": "a"}, "Choose a task for these robots"),
        ({"task1": "fire", "crew1": "a-z"}, "Select a valid choice"),
    ],
)
def test_a_faulty_plan_is_kept_and_says_what_to_mend(client, plan, cause):
    page = asked(client, **plan)
    assert (page.status_code, cause in page.text) == (422, True)
    assert ('value="fire" selected' in page.text) == bool(plan)


def test_only_searches_are_limited(client, monkeypatch):
    monkeypatch.setattr(views, "SEARCHES", replace(views.SEARCHES, attempts=1))
    assert [asked(client, **NEVER).status_code for _time in range(2)] == [200, 429]
    assert asked(client, task1="fire").status_code == 200
