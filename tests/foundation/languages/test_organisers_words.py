import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from elections.commitment import contest_document
from elections.electorate import wording
from elections.models import Commitment, Option
from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from foundation.languages import views
from foundation.pages.actions import add_page
from tests.budgets.factories import make_process, staff_client
from tests.deliberation.factories import Talk
from tests.elections.factories import Booth, Vote, boxes_on, receipt_on
from tests.foundation.access.factories import make_member, make_organisation
from tests.foundation.languages.translating import filled_in, read, translate

pytestmark = pytest.mark.django_db
POLISH = {"Town budget": "Budżet miasta", "Pool": "Basen <b>", "Park": "Skwer"}


@pytest.fixture
def vote():
    vote = Vote()
    assert translate(vote.staff(), vote.manage("languages"), POLISH).status_code == 302
    return vote


def test_a_voter_changes_language_on_the_ballot_and_keeps_their_marks(vote):
    booth = Booth(vote.open())
    assert "Basen" not in booth.page.text
    address = re.search(r'form="ballot" formaction="([^"]*lang=pl)"', booth.page.text)[1]
    data = {"pass": booth.signed_pass, "do": "language", f"choice-{vote.contest.pk}": ["Pool"]}
    page = booth.client.post(address, data)
    assert boxes_on(page, " checked") == ["Pool"]
    assert not vote.election.voters.filter(has_voted=True).exists()
    assert "Budżet miasta</h1>" in page.text
    assert "Basen &lt;b&gt;" in page.text
    assert re.search(r'lang="en"[^>]*>Bench<', page.text)
    receipt = booth.send("Pool")
    assert receipt_on(receipt)
    assert '<html lang="pl"' in receipt.text


def test_results_and_reasons_use_the_translation_and_the_record_does_not(vote):
    vote.open().cast("Pool", "Pool", "Pool Park").close().publish()
    assert "Skwer" in read(vote.url("results"), "pl")
    park = vote.contest.options.get(key="Park")
    why = reverse("explanations:option", args=[vote.election.key, vote.contest.pk, park.pk])
    assert "„Skwer”" in read(why, "pl")
    assert "Skwer" not in read(why, "de")
    assert "Skwer" not in json.dumps(contest_document(vote.contest))


def test_the_opening_fixes_translations_in_public(vote):
    staff, address = vote.staff(), vote.manage("languages") + "?into=pl"
    late = filled_in(staff.get(address), {"Park": "Parking"})
    vote.open()
    staff.post(address, late)
    assert Option.objects.get(key="Park").translation("title", "pl") == "Skwer"
    fixed = json.loads(Commitment.objects.get().text)["translations"]
    entry = {"contest": vote.contest.pk, "option": "Park", "texts": {"pl": {"title": "Skwer"}}}
    assert entry in fixed


def test_a_translation_of_an_older_original_is_never_shown(vote):
    staff, address = vote.staff(), vote.manage("languages") + "?into=pl"
    begun_before = filled_in(staff.get(address), POLISH | {"Park": "Zieleniec"})
    Option.objects.filter(key="Park").update(title="Car park")
    staff.post(address, begun_before)
    assert "Car park (the original has changed" in staff.get(address).text
    page = read(vote.open().url("vote"), "pl")
    assert "Car park" in page
    assert "Zieleniec" not in page


def test_saving_again_changes_nothing_and_an_empty_box_removes(vote):
    translate(vote.staff(), vote.manage("languages"), POLISH)
    assert AuditEntry.objects.filter(action="text.translated").count() == 1
    translate(vote.staff(), vote.manage("languages"), {"Pool": "Schwimmbad"}, "de")
    translate(vote.staff(), vote.manage("languages"), {})
    assert Option.objects.get(key="Pool").current_translations() == {"de": {"title": "Schwimmbad"}}


def test_a_refused_form_keeps_what_was_typed_and_saves_none_of_it(vote):
    staff, address = vote.staff(), vote.manage("languages") + "?into=pl"
    page = staff.get(address)
    for data in (
        filled_in(page, {"Park": "Ogród"}, written_in="pl"),
        filled_in(page, {"Park": "Ogród", "Pool": "x" * 501}),
    ):
        response = staff.post(address, data)
        assert response.status_code == 422
        assert 'value="Ogród"' in response.text
    assert Option.objects.get(key="Park").translation("title", "pl") == "Skwer"


def test_saving_one_page_leaves_the_others_and_goes_on(vote, monkeypatch):
    monkeypatch.setattr(views, "TEXTS_ON_A_PAGE", 2)
    response = translate(vote.staff(), vote.manage("languages"), {"Pool": "Pływalnia"})
    assert response["Location"].endswith("?into=pl&page=2")
    titles = [option.translation("title", "pl") for option in Option.objects.all()]
    assert titles == ["Pływalnia", "Skwer", "", ""]


def test_a_letter_is_drafted_in_the_language_that_its_organiser_chose(vote):
    staff = vote.staff()
    staff.get("/?lang=pl")
    staff.get(vote.manage("checklist"))  # Leaves a staff page's English active.
    vote.election.refresh_from_db()
    assert "„Budżet miasta”" in wording.invitation(vote.election)


def test_a_page_and_its_link_in_the_footer():
    organisation, client = make_organisation(), Client()
    client.force_login(owner := make_member(organisation, Role.OWNER))
    page = add_page(organisation, owner, "Help", "Call us.", in_footer=True)
    words = {"Help": "Pomoc", "Help: text": "**Zadzwoń**"}
    translate(client, reverse("pages:languages", args=[organisation.slug]), words)
    assert "<strong>Zadzwoń</strong>" in read(page.get_absolute_url(), "pl")
    assert ">Pomoc</a>" in read("/", "pl")
    assert '<h1 lang="en">Help</h1>' in read(page.get_absolute_url(), "fr")


def test_a_budget_year():
    process = make_process(title="Ideas")
    translate(staff_client(process), process.url("languages"), {"Ideas": "Pomysły"})
    assert "Pomysły</h1>" in read(process.get_absolute_url(), "pl")


def test_a_discussion():
    talk = Talk(people=1, introduction="Welcome.")
    talk.round()
    words = {"Town budget: introduction": "Witajcie."}
    translate(talk.vote.staff(), talk.deliberation.staff_url("languages"), words)
    assert "Witajcie." in read(talk.deliberation.get_absolute_url(), "pl")
