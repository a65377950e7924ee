from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from budgets import citizens
from budgets.actions.proposing import Upload, add_picture
from budgets.models import Appeal, Citizen, Draft, Picture, Process, Standing
from budgets.proposals.personal_data import delete_expired
from foundation.personal_data import HOLDINGS
from foundation.personal_data import actions as rights
from tests.budgets.factories import make_citizen, make_process, make_proposal, move_to
from tests.budgets.proposing.helpers import citizen_client, link_in, photograph, says


def page(process, name):
    return reverse(f"budgets:{name}", args=[process.organisation.slug])


def counts(process):
    return list(process.proposals.order_by("number").values_list("support_count", flat=True))


def test_support_is_given_by_the_link_counted_once_and_taken_back(client, process, outbox):
    make_proposal(process, support_count=7, imported_supports=7)
    support = process.url("support", 1)
    client.post(support, {"email": "ada@example.org"})
    client.get(link_in(outbox[0]))
    assert counts(process) == [7]
    client.post(link_in(outbox[0]))
    assert counts(process) == [8]
    client.post(support)
    assert counts(process) == [8]
    for _ in range(2):
        client.post(support, {"take_back": ""})
    assert counts(process) == [7]


def test_no_support_for_the_merged_or_after_the_date(browser, process):
    make_proposal(process, standing=Standing.MERGED)
    make_proposal(process)
    browser.post(process.url("support", 1))
    browser.post(move_to(process, "reviewing").url("support", 2))
    assert counts(process) == [0, 0]


@pytest.mark.parametrize(("after", "is_followed"), [("/a/", True), ("//example.com/", False)])
def test_signing_in_leads_back_only_to_this_site(client, process, outbox, after, is_followed):
    client.post(citizens.sign_in_url(process.organisation, after), {"email": "a@example.org"})
    assert client.post(link_in(outbox[0])).url == (after if is_followed else page(process, "mine"))


def test_links_are_limited_and_can_be_stopped(client, process, outbox):
    def ask():
        return client.post(page(process, "sign_in"), {"email": "ada@example.org"}).status_code

    ask()
    Client(enforce_csrf_checks=True).post(link_in(outbox[0], "/no-mail/"))
    assert [ask() for _ in range(5)] == [200, 200, 200, 200, 422]
    assert len(outbox) == 1


def test_a_sign_in_holds_for_one_city_and_ends_on_every_device(browser, process, ada):
    phone = citizen_client(ada)
    assert phone.get(page(process, "mine")).status_code == 200
    assert phone.get(page(make_process(), "mine")).status_code == 302
    browser.post(page(process, "sign_out"))
    assert phone.get(page(process, "mine")).status_code == 302


def test_export_and_erasure(browser, process, ada):
    kept = make_proposal(process, author=ada, signature="Ada L")
    gone = make_proposal(process, author=ada, standing=Standing.WITHDRAWN, text="My street")
    add_picture(gone, Upload.of(photograph()), "My door")
    Appeal.objects.create(proposal=kept, text="Please", against="No")
    past = make_process(process.organisation)
    make_proposal(past)
    for year in (process, past):
        browser.post(year.url("support", 1))
    Process.objects.filter(pk=past.pk).update(voted_elsewhere=True)
    browser.post(process.url("propose"), {"title": "Half a thought", "step": "save"})
    copy = str(rights.export(process.organisation, None, ada.email))
    assert all(part in copy for part in ("Ada L", "My door", "Please", "Half a thought"))

    rights.erase(process.organisation, None, ada.email)
    assert not rights.held(process.organisation, ada.email)
    left = process.proposals.order_by("number").values_list("author", "signature", "text")
    assert list(left) == [(None, "", "A place to sit."), (None, "", "")]
    assert not Picture.objects.exists()
    assert Appeal.objects.get().text == ""
    assert (counts(process), counts(past)) == ([0, 0], [1])


def test_retention_spares_those_in_a_running_year(browser, process, ada):
    make_proposal(process, author=ada)
    ended = make_process(process.organisation, voted_elsewhere=True)
    make_proposal(ended, signature="Bob")
    make_citizen(process.organisation)
    sweep = HOLDINGS["citizens"].sweep
    assert sweep(process.organisation, timezone.now() - timedelta(days=1)) == 0
    assert sweep(process.organisation, timezone.now() + timedelta(days=30)) == 2
    assert Citizen.objects.get() == ada
    assert ended.proposals.get().signature == ""

    draft = browser.post(process.url("propose"), {"title": "Later", "step": "save"}).url
    delete_expired()
    assert says(browser.get(draft), "Later")
    Draft.objects.update(saved_at=timezone.now() - timedelta(days=31))
    delete_expired()
    assert process.proposals.count() == 1
