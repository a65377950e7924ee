import gzip
import logging
from datetime import date

import pytest
from django import forms
from django.conf import settings
from django.db import connection
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from cmas_site.logs import RoutesOnly
from foundation.access import actions
from foundation.tables.text import MAX_FILE_BYTES

pytestmark = pytest.mark.django_db


@pytest.mark.sqlite_only
def test_sqlite_commits_reach_the_disk_and_writers_queue():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
    assert connection.transaction_mode == "IMMEDIATE"


def test_health_check_answers_on_any_host_but_pages_do_not():
    client = Client(HTTP_HOST="other.example")
    assert client.get("/healthz").status_code == 200
    page = client.get("/sign-in/")
    assert page.status_code == 400
    assert "--url" in page.text


def test_health_check_fails_without_its_database(client):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE django_migrations")
    assert client.get("/healthz").status_code == 503


def test_pages_allow_no_inline_code_and_no_other_host(client):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert {word for part in policy.split(";") for word in part.split()[1:]} == {"'self'", "'none'"}


def test_styles_are_served_compressed_without_collectstatic(client):
    response = client.get("/static/css/cmas.css", headers={"Accept-Encoding": "gzip"})
    assert b"--accent" in gzip.decompress(response.getvalue())


@pytest.mark.parametrize(("origin", "encoding"), [("same-origin", "gzip"), ("cross-site", None)])
def test_another_site_cannot_get_a_personal_page_compressed(client, origin, encoding):
    client.get("/sign-in/")
    response = client.get(
        "/sign-in/", headers={"Accept-Encoding": "gzip", "Sec-Fetch-Site": origin}
    )
    assert response.get("Content-Encoding") == encoding


def test_a_form_without_its_token_gets_advice():
    response = Client(enforce_csrf_checks=True).post("/sign-in/")
    assert response.status_code == 403
    assert "Please send the form again" in response.text


@pytest.mark.parametrize(("fields", "status"), [(4_010, 422), (10_001, 400)])
def test_a_ballot_of_2000_options_fits_and_an_endless_form_does_not(client, fields, status):
    response = client.post("/sign-in/", {"option": ["1"] * fields})
    assert response.status_code == status
    assert ("more than we can take" in response.text) == (status == 400)


def test_every_file_that_can_be_read_can_be_uploaded():
    assert settings.MAX_UPLOAD_BYTES >= MAX_FILE_BYTES


def test_a_crash_shows_a_kind_page_and_logs_the_route_but_not_the_address(monkeypatch, caplog):
    monkeypatch.setattr(actions, "setup_link", lambda token: 1 / 0)
    response = Client(raise_request_exception=False).get("/set-up/7KDM/")
    assert response.status_code == 500
    assert "It is not your fault." in response.text
    assert "ZeroDivisionError" not in response.text
    assert "Status 500 at /set-up/<str:token>/" in caplog.text
    assert "7KDM" not in caplog.text
    assert any(isinstance(f, RoutesOnly) for f in logging.getHandlerByName("stderr").filters)


@pytest.mark.parametrize(
    ("language", "shown"),
    [("", "04/03/2027 1,234.5"), ("en-US", "03/04/2027 1,234.5"), ("de", "04.03.2027 1.234,5")],
)
def test_numbers_and_dates_follow_the_reader_and_english_text_says_so(client, language, shown):
    response = client.get("/sign-in/", headers={"Accept-Language": language})
    template = Template('{{ day|date:"SHORT_DATE_FORMAT" }} {{ number|floatformat:"g" }}')
    with translation.override(response["Content-Language"]):
        assert template.render(Context({"day": date(2027, 3, 4), "number": 1234.5})) == shown
    assert '<html lang="en-GB" dir="ltr">' in response.text


def test_a_form_ties_hints_and_errors_to_their_fields_and_keeps_markup_as_text():
    class Example(forms.Form):
        seats = forms.IntegerField(help_text="<b>How many</b>")
        rule = forms.ChoiceField(choices=[("av", "Most votes")], widget=forms.RadioSelect)

    page = str(Example({}))
    assert 'aria-describedby="id_seats_helptext id_seats_error"' in page
    assert "&lt;b&gt;How many" in page
    for target in ("id_seats", "id_rule_group"):
        assert f'href="#{target}"' in page
    for target in ("id_seats", "id_rule_group", "id_seats_helptext", "id_seats_error"):
        assert f'id="{target}"' in page
