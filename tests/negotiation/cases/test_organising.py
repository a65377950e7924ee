import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from foundation.messages import InputError
from foundation.personal_data import actions as personal_data
from negotiation import codes, demo
from negotiation.actions import mediating
from negotiation.actions.stating import commit, save_draft
from negotiation.engine import genius, salary
from negotiation.instrument import posts_for
from negotiation.models import Case
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.negotiation.factories import BOSS, JOB, WORKER, client_of, make_case

DRAFT = {
    "title": "The flat",
    "people": "Ada Lee <ADA@example.org>\r\n\r\nBen",
    "issue-0": "Rent",
    "levels-0": "900\r\n\r\n 1,000 \r\n",
    "ordered-0": "on",
    "issue-1": "",
    "levels-1": "",
    "terms-rule": "nash",
    "key": "abcdef012345",
}


@pytest.fixture
def office(db):
    organisation = make_organisation()
    user = make_member(organisation)
    client = signed_in(user)
    client.organisation, client.user = organisation, user
    client.url = f"/manage/{organisation.slug}/mediations/"
    return client


def join(case, code, client=None):
    return (client or Client()).post(f"/mediations/{case.key}/join/", {"code": code}, follow=True)


def test_a_draft_is_saved_once_opened_frozen_and_mailed(office, smtp_server):
    for _ in range(2):
        office.post(office.url + "new/", DRAFT)
    case = Case.objects.get()
    assert case.issues == [{"name": "Rent", "levels": ["900", "1,000"], "ordered": True}]
    assert [(p.name, p.email) for p in case.parties.all()] == [
        ("Ada Lee", "ada@example.org"),
        ("Ben", ""),
    ]
    home, ada = f"{office.url}{case.key}/", case.parties.first()
    assert "Ada Lee, ada@example.org\nBen" in office.get(home + "edit/").text
    assert "not right" in join(case, codes.invitation(ada)).text
    assert codes.invitation(ada) in office.post(home + "open/", follow=True).text
    office.post(home + "edit/", DRAFT | {"title": "Changed"})
    assert Case.objects.get().title == "The flat"
    office.post(f"{home}people/{ada.pk}/invite/")
    assert smtp_server.link().endswith(codes.invitation(ada))
    assert genius.read_domain(office.get(home + "domain.xml").content).size == 2


def test_everybody_is_mailed_once_and_a_refused_address_stops_nobody_else(office, smtp_server):
    case = make_case(office.organisation, kind="choice", names=["a", "b", "c"])
    for party in case.parties.all():
        case.parties.filter(pk=party.pk).update(email=f"{party}@example.org", claimed_at=None)
    smtp_server.refused.add("a@example.org")
    for _ in range(2):
        office.post(f"{office.url}{case.key}/invite/")
    assert len(smtp_server.messages) == 2
    assert [party.name for party in case.parties.filter(mailed_at=None)] == ["a"]


def test_each_fault_in_a_draft_is_named_and_what_was_typed_is_kept(office):
    huge = SimpleUploadedFile("domain.xml", b" " * (genius.MAX_BYTES + 1))
    broken = SimpleUploadedFile("domain.xml", b"<negotiation_template><oops")
    for change, complaint in [
        ({"people": "Ada"}, "Name exactly 2"),
        ({"people": "Ada\nada"}, "is there twice"),
        ({"people": "Ada ada@\nBen"}, "is not an email address"),
        ({"issue-1": "Pets", "levels-1": "Yes\nYes"}, "twice"),
        ({"issue-1": "Rent", "levels-1": "a\nb"}, "Two issues are called"),
        ({"issue-1": "Days", "levels-1": "\n".join(map(str, range(102)))}, "up to 101"),
        ({"do": "read", "file": huge}, "10 MB"),
        ({"do": "read"}, "Choose a file first"),
        ({"do": "read", "file": broken}, "XML"),
    ]:
        page = office.post(office.url + "new/", DRAFT | change)
        assert page.status_code == 422, change
        assert complaint in page.text
        assert 'value="The flat"' in page.text
        assert "1,000" in page.text
    assert not Case.objects.exists()


def test_issues_come_from_a_file_the_salary_study_or_another_row(office):
    upload = SimpleUploadedFile("domain.xml", genius.write_domain(JOB))
    for change, shown in [
        ({"do": "read", "file": upload}, 'value="Leave"'),
        ({"do": "salary"}, 'value="Vacation"'),
        ({"do": "add"}, 'name="issue-2"'),
    ]:
        page = office.post(office.url + "new/", DRAFT | change | {"people": ""})
        assert (page.status_code, shown in page.text) == (200, True)
        assert 'value="The flat"' in page.text


def test_an_invitation_works_once_and_a_new_one_shows_nothing_old(office):
    case = make_case(office.organisation)
    case.parties.update(claimed_at=None)
    ada, browser = case.parties.first(), Client()
    invitation, way_back = codes.invitation(ada), codes.way_back(ada)
    assert case.title not in browser.get(case.get_absolute_url(), follow=True).text
    for _ in range(2):  # A double click.
        assert way_back in join(case, invitation.lower(), browser).text
    assert "has been used" in join(case, invitation, office).text
    assert way_back not in office.get(f"{office.url}{case.key}/").text
    assert "Private page for Ada" in join(case, way_back).text
    commit(ada, WORKER.to_json())
    commit(ada, BOSS.to_json())
    assert case.parties.first().stated == WORKER.to_json()

    office.post(f"{office.url}{case.key}/people/{ada.pk}/reissue/")
    save_draft(ada, {"late": True})
    fresh = case.parties.first()
    assert (fresh.draft, fresh.stated) == ({}, None)
    assert "not right" in join(case, way_back).text
    assert browser.get(case.get_absolute_url()).url.endswith("/join/")
    assert "Private page for Ada" in join(case, codes.invitation(fresh)).text

    commit(fresh, WORKER.to_json())
    commit(case.parties.last(), BOSS.to_json())
    office.post(f"{office.url}{case.key}/people/{ada.pk}/reissue/")
    assert case.parties.first().secret == fresh.secret


def test_a_case_called_off_early_tells_its_parties(office):
    case = make_case(office.organisation, stated=[WORKER])
    home, ada = f"{office.url}{case.key}/", client_of(case.parties.first())
    assert "1 of 2 people" in ada.get(case.get_absolute_url(), follow=True).text
    assert "Too few people" in office.post(home + "go-on/", follow=True).text
    office.post(home + "delete/")
    office.post(home + "call-off/")
    assert "ended without a deal" in ada.get(case.get_absolute_url(), follow=True).text
    office.post(home + "delete/")
    assert not Case.objects.exists()


def test_erasure_and_retention_take_names_and_numbers_but_keep_the_deal(office):
    organisation = office.organisation
    case = make_case(organisation, stated=[WORKER, BOSS])
    case.parties.filter(name="Ada").update(email="ada@example.org")
    ada, ben = case.parties.all()
    assert "weights" not in str(personal_data.export(organisation, office.user, ada.email))
    with pytest.raises(InputError, match="still going on"):
        personal_data.erase(organisation, None, ada.email)
    for party in ada, ben:
        mediating.back(party, (2, 0), 1)
    personal_data.erase(organisation, None, ada.email)
    page = client_of(ben).get(case.get_absolute_url(), follow=True).text
    assert "<dd>High</dd>" in page
    assert "Ada" not in page + office.get(f"{office.url}{case.key}/").text
    personal_data.sweep()
    assert case.taking_part.count() == 1
    Case.objects.update(ended_at=timezone.now() - timedelta(days=organisation.retention_days + 1))
    personal_data.sweep()
    assert list(case.parties.values_list("name", "stated")) == [
        ("Person 1", None),
        ("Person 2", None),
    ]


def test_a_case_left_alone_for_half_a_year_ends_and_a_draft_loses_its_people(office):
    left, busy = (make_case(office.organisation) for _ in range(2))
    draft = make_case(office.organisation, phase="draft")
    Case.objects.update(touched_at=timezone.now() - timedelta(days=181))
    commit(busy.parties.first(), WORKER.to_json())
    personal_data.sweep()
    phases = dict(Case.objects.values_list("pk", "phase"))
    assert phases == {left.pk: "ended", busy.pk: "stating", draft.pk: "draft"}
    assert [case.parties.count() for case in (left, busy, draft)] == [2, 2, 0]


def test_a_case_can_be_copied_to_start_again_but_not_from_another_organisation(office):
    case, foreign = make_case(office.organisation, stated=[WORKER, BOSS]), make_case()
    assert f"like={case.key}" in office.get(f"{office.url}{case.key}/").text
    own, other = (office.get(f"{office.url}new/?like={one.key}").text for one in (case, foreign))
    for copied in 'value="A new job"', "Ada\nBen", 'value="Leave"':
        assert (copied in own, copied in other) == (True, False)
    assert f'value="{case.key}"' not in own


def test_a_lone_visitor_can_play_each_demo(office):
    demo.fill(office.organisation, office.user)
    links = demo.examples(office.organisation)
    demo.fill(office.organisation, office.user)
    assert demo.examples(office.organisation) == links
    assert len(links) == len(Case.Kind)
    worker = demo._EMPLOYER.as_boss()
    for key, code in re.findall(r"mediations/(\w+)/join/#(\S+)", "\n".join(links.values())):
        case, browser = Case.objects.get(key=key), Client()
        assert office.get(f"{office.url}new/?kind={case.kind}").status_code == 200
        join(case, code, browser)
        visitor = case.parties.first()
        assert browser.get(case.get_absolute_url(), follow=True).status_code == 200
        if case.kind == "contract":
            for post in posts_for(salary.DOMAIN, worker, seed=visitor.pk, ask_least=True):
                browser.post(f"/mediations/{key}/preferences/", post)
            mediating.back(visitor, (9, 9, 9), 1)
            assert case.mediation.on_the_table.by.is_simulated
            mediating.back(visitor, tuple(case.mediation.proposal), 3)
        elif case.kind == "bargaining":
            commit(visitor, worker.to_json())
        else:
            commit(visitor, {"points": [*range(10, 10 + case.domain.size)]})
        case.refresh_from_db()
        assert case.phase == ("agreed" if case.kind == "contract" else "settling")
        assert browser.get(case.get_absolute_url(), follow=True).status_code == 200
        for path in "", "record.json":
            assert office.get(f"{office.url}{key}/{path}").status_code == 200
    assert office.get(office.url).text.count("Looking for agreement") == 3
