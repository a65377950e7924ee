from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from budgets.models import Citizen, Phase
from foundation.files.models import StoredFile
from tests.budgets.factories import make_process, make_proposal, staff_client
from tests.budgets.moving_in.exports import sample

pytestmark = pytest.mark.django_db


def upload(staff, process, name, target):
    file = SimpleUploadedFile("export.csv", sample(name).encode())
    return staff.post(process.url("move_in"), {"file": file, "target": target})


def bring(staff, process, name, target):
    page = staff.post(upload(staff, process, name, target).url, follow=True)
    assert "The import is done" in page.text
    process.refresh_from_db()


def test_proposals_are_previewed_then_added_once_and_nobody_is_mailed(client, smtp_server):
    process = make_process()
    staff = staff_client(process)
    make_proposal(process, author=None)
    preview = upload(staff, process, "decidim-proposals", "proposals").url
    assert "It is an amendment" in staff.get(preview).text
    assert process.proposals.count() == 1
    staff.post(preview)
    bring(staff, process, "decidim-proposals", "proposals")
    rows = process.proposals.order_by("number").values_list("number", "standing", "support_count")
    assert list(rows)[1:] == [
        (2, "admitted", 1204),
        (3, "sent", 3),
        (4, "rejected", 0),
        (5, "withdrawn", 9),
    ]
    assert process.proposals.get(number=2).district.name == "North"
    assert process.categories == ["Parks"]
    assert "Too dear." in client.get(process.url("proposal", 4)).text
    assert "A pond" in client.get(process.url("proposals"), {"q": "ducks"}).text
    assert not smtp_server.messages
    assert not Citizen.objects.exists()
    assert not StoredFile.objects.exists()


@pytest.mark.parametrize("order", [("projects", "results"), ("results", "projects", "results")])
def test_decidim_projects_and_results_join_in_either_order(order):
    process = make_process()
    staff = staff_client(process)
    for name in order:
        bring(staff, process, f"decidim-{name}", "projects")
    rows = process.projects.order_by("title").values_list("title", "budget", "progress")
    assert list(rows) == [("A pond", 12500, "built"), ("Lamps", None, "building")]
    assert process.projects.get(title="A pond").updates.get().day == date(2024, 11, 20)
    assert process.phase == Phase.DELIVERING


def test_a_consul_winner_is_linked_to_its_proposal():
    process = make_process()
    staff = staff_client(process)
    for target in ("proposals", "projects"):
        bring(staff, process, "consul-investments", target)
    project = process.projects.get()
    assert (project.budget, project.proposal.origin) == (12000, "consul-investment:21")


def test_a_refusal_keeps_no_file_and_a_live_year_is_not_ended():
    process = make_process()
    staff = staff_client(process)
    assert "as winning projects" in upload(staff, process, "decidim-results", "proposals").text
    make_proposal(process)
    assert "would end the year" in upload(staff, process, "decidim-results", "projects").text
    assert not StoredFile.objects.exists()
