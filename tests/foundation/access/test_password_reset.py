from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from tests.foundation.access.factories import PASSWORD, give_second_factor

NEW = {"password": "copper lantern meadow", "password_again": "copper lantern meadow"}


def ask(email, **extra):
    return Client(**extra).post("/new-password/", {"email": email}, follow=True)


def test_known_unknown_and_undeliverable_addresses_get_the_same_page(owner, smtp_server):
    pages = [ask(owner.email.upper()), ask("nobody@example.org")]
    smtp_server.refused.add(owner.email)
    pages.append(ask(owner.email))
    assert len({(page.status_code, page.text) for page in pages}) == 1
    assert smtp_server.recipients == [owner.email]


def test_the_link_ignores_the_host_header(owner, smtp_server, settings):
    settings.SITE_URL = "https://vote.example.org"
    ask(owner.email, HTTP_HOST="localhost:9999")
    assert smtp_server.link().startswith("https://vote.example.org/new-password/")


def test_a_link_survives_opening_works_once_and_ends_sessions(owner, as_owner, smtp_server, client):
    ask(owner.email)
    assert client.get(smtp_server.link()).status_code == 200
    assert as_owner.get("/account/").status_code == 200
    assert client.post(smtp_server.link(), NEW).url == "/sign-in/"
    assert client.post(smtp_server.link(), NEW).status_code == 404
    assert as_owner.get("/account/").status_code == 302
    for password, status in ((PASSWORD, 422), (NEW["password"], 302)):
        form = {"email": owner.email, "password": password}
        assert client.post("/sign-in/", form).status_code == status


@pytest.mark.parametrize(("minutes", "status"), [(59, 200), (61, 404)])
def test_a_link_lasts_an_hour(owner, smtp_server, client, monkeypatch, minutes, status):
    ask(owner.email)
    later = datetime.now() + timedelta(minutes=minutes)  # noqa: DTZ005 (as Django does)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(smtp_server.link()).status_code == status


def test_a_new_password_still_needs_the_second_factor(owner, smtp_server, client):
    give_second_factor(owner)
    ask(owner.email)
    client.post(smtp_server.link(), NEW)
    assert client.post("/sign-in/", {"email": owner.email, **NEW}).url == "/sign-in/code/"
    assert client.get("/account/").status_code == 302


def test_links_are_limited_for_each_account_and_each_sender(owner, smtp_server):
    statuses = [ask(owner.email).status_code for _ in range(31)]
    assert (len(smtp_server.messages), statuses) == (3, [200] * 30 + [429])


def test_without_mail_the_page_says_what_to_do(owner):
    assert "cannot send email" in ask(owner.email).text
