from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from budgets.actions.delivering import start_projects
from budgets.models import Project, Standing
from elections.actions.interventions import annul_election, withdraw_option
from tests.budgets.delivery.year import decide, make_project, update_form, year_with_a_vote
from tests.budgets.factories import make_process, make_proposal, staff_client

pytestmark = pytest.mark.django_db


def test_winners_become_projects_on_publishing_and_go_with_an_annulment(client, smtp_server):
    vote, process = year_with_a_vote()
    decide(vote)
    assert not Project.objects.exists()
    start_projects(vote.publish().election)
    rows = process.projects.order_by("title").values_list("title", "budget", "latitude")
    assert list(rows) == [("pond", 60, 52.0), ("swing", 40, None)]
    assert [(one["To"], one["Subject"]) for one in smtp_server.messages] == [
        ("pond@example.org", "Voting has begun, and your proposal is on the ballot (no. 1)"),
        ("tower@example.org", "Voting has begun, and your proposal is on the ballot (no. 2)"),
        ("pond@example.org", "Your proposal has won (no. 1)"),
        ("tower@example.org", "Your proposal did not win this time (no. 2)"),
    ]
    pond = process.projects.get(title="pond").get_absolute_url()
    assert pond in client.get(process.url("proposal", 1)).text
    assert process.url("projects") in client.get(vote.url("results")).text

    annul_election(vote.election, vote.organiser, "Codes were stolen.")
    assert client.get(pond).status_code == 404
    assert "swing" not in client.get(process.url("projects")).text
    assert "Codes were stolen." in smtp_server.messages[-1].get_content()


def test_a_proposals_page_follows_the_vote_and_leads_to_why_it_lost(client):
    vote, process = year_with_a_vote()
    tower = process.proposals.get(title="tower")

    def page():
        return client.get(tower.get_absolute_url()).text

    assert vote.election.key not in page()
    vote.open()
    assert "Go to the vote" in page()
    vote.cast("pond swing", "pond swing").close()
    assert "This vote has closed." in page()
    assert "did not win" not in page()
    vote.publish()
    why = reverse("explanations:option", args=[vote.election.key, vote.contest.pk, tower.option_id])
    assert "This proposal did not win." in page()
    assert why in page()
    annul_election(vote.election, vote.organiser, "Codes were stolen.")
    assert "This vote was annulled" in page()
    assert "did not win" not in page()


def test_the_authors_of_withdrawn_options_and_joined_proposals_are_told(client, smtp_server):
    vote, process = year_with_a_vote()
    pond, tower = process.proposals.order_by("number")
    make_proposal(process, standing=Standing.MERGED, merged_into=pond)
    vote.open().cast("pond swing", "pond swing")
    withdraw_option(tower.option, vote.organiser, "The land was sold.")
    assert "The land was sold." in smtp_server.messages[-1].get_content()
    vote.close().publish()
    assert [one["Subject"] for one in smtp_server.messages[3:]] == [
        "Your proposal has been taken off the ballot (no. 2)",
        "Your proposal has won (no. 1)",
        "Your proposal has won (no. 3)",
    ]
    page = client.get(tower.get_absolute_url()).text
    assert "The land was sold." in page
    assert "did not win" not in page


def test_status_and_spending_follow_the_dates_and_a_mistake_can_be_removed(client):
    project = make_project()
    staff, url = staff_client(project.process), project.process.url("deliver_project", project.pk)
    built = update_form(project, progress="built", spent="100.10", text="<b>Open</b>")
    late = update_form(project, progress="building", spent="0", day="2020-01-05")
    for form in (built, built, late):
        assert staff.post(url, form).status_code == 302
    project.refresh_from_db()
    assert (project.progress, project.spent) == ("built", Fraction(1001, 10))
    assert project.updates.count() == 2
    page = client.get(project.get_absolute_url()).text
    assert "Over budget" in page
    assert "&lt;b&gt;Open" in page

    staff.post(project.process.url("remove_update", project.pk), {"key": built["key"]})
    project.refresh_from_db()
    assert (project.progress, project.spent) == ("building", 0)


def test_a_refused_update_saves_nothing_and_keeps_what_was_typed():
    project = make_project()
    staff, url = staff_client(project.process), project.process.url("deliver_project", project.pk)
    for fields, cause in [
        ({}, "Say what has happened"),
        ({"progress": "dropped"}, "Say why"),
        ({"text": "Soon", "day": "2999-01-01"}, "later than today"),
        ({"text": "Paid", "spent": "-5"}, "Enter an amount"),
    ]:
        page = staff.post(url, update_form(project, **fields))
        assert page.status_code == 422
        assert cause in page.text
        assert fields.get("text", "") in page.text
    assert not project.updates.exists()


def test_only_an_imported_project_can_be_removed_or_given_another_budget():
    won = make_project()
    process, imported = won.process, make_project(won.process, origin="decidim-result:1")
    staff = staff_client(process)
    for project in (won, imported):
        staff.post(process.url("project_budget", project.pk), {"budget": "7"})
    assert [one.budget for one in process.projects.order_by("pk")] == [100, 7]
    for project in (won, imported):
        staff.post(process.url("remove_project", project.pk))
    assert list(process.projects.all()) == [won]


def test_the_list_adds_exactly_and_takes_a_fixed_number_of_queries(client):
    process = make_process()
    district = process.districts.create(name="North")
    counts = []
    for _round in range(3):
        make_project(process, spent=Fraction(1, 10), district=district, progress="built")
        make_project(process, title="Swing", budget=None)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(process.url("projects"), {"status": "built"})
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert "€0.30" in page.text
    assert "not known for 3 projects" in page.text
    assert "Swing" not in page.text


def test_spending_that_nobody_reported_is_not_shown_as_nothing(client):
    page = client.get(make_project().process.url("projects")).text
    assert "Not reported yet" in page
    assert "€0" not in page


def test_an_imported_project_is_hidden_with_its_proposal(client):
    process = make_process()
    project = make_project(process, proposal=make_proposal(process, is_hidden=True))
    assert client.get(project.get_absolute_url()).status_code == 404
    assert "Pond" not in client.get(process.url("projects")).text
