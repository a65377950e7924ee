"""A poll worker's day, on a phone and at a keyboard."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import type_password
from tests.browser.steps import click, follow
from tests.prepared import clean_environment

SET_UP = """
import django, json
django.setup()
from foundation.access.models import Organisation
from foundation.access.permissions import Role
from tests.elections.paper.polling import city
from tests.foundation.access.factories import PASSWORD, make_member

vote = city(Organisation.objects.first()).open()
worker = make_member(vote.organisation, Role.POLL_WORKER)
print(json.dumps([vote.manage("checklist"), vote.homes["North"], worker.email, PASSWORD]))
"""


@pytest.fixture
def polling_day(site):
    environment = clean_environment(
        CMAS_DATA=str(site.data), DJANGO_SETTINGS_MODULE="cmas_site.settings"
    )
    return json.loads(subprocess.check_output([sys.executable, "-c", SET_UP], env=environment))


def test_a_poll_worker_strikes_off_and_enters_papers_and_an_organiser_counts_them(
    polling_day, phone_page, page, sign_in, assert_accessible, tmp_path
):
    checklist, codes, email, password = polling_day
    desk = phone_page
    desk.goto(checklist)
    type_password(desk, email, password)
    click(desk.get_by_role("link", name="Print ballot papers"))
    assert_accessible(desk)
    click(desk.get_by_role("link", name="North"))
    assert_accessible(desk)

    desk.goto(checklist)
    click(desk.get_by_role("link", name="Open the poll desk"))
    for code in codes[:4]:
        expect(desk.get_by_label("Find a voter")).to_be_focused()
        desk.keyboard.type(code + "\n")
        button = desk.get_by_role("button", name="Strike off")
        button.wait_for()
        if code == codes[0]:
            assert_accessible(desk)
        button.dblclick()
        expect(desk.get_by_role("heading", name="One paper for North")).to_be_visible()
    assert_accessible(desk)

    follow(desk, "Papers")
    desk.get_by_label("Name of the pile").fill("Library, box 1")
    desk.get_by_label("District printed").select_option(label="North")
    click(desk.get_by_role("button", name="Start typing"))
    for typed, answer in [("1 5 11=4 12=1", "Stage: 4 points"), ("1 2 3", "breaks the limits")]:
        expect(desk.get_by_label("Numbers marked")).to_be_focused()
        desk.keyboard.type(typed + "\n")
        expect(desk.get_by_text(answer)).to_be_visible()
        assert_accessible(desk)
    click(desk.get_by_role("button", name="Record it as spoilt"))
    expect(desk.get_by_text("Papers entered: 2")).to_be_visible()

    click(desk.get_by_role("link", name="Finish this pile"))
    assert_accessible(desk)
    follow(desk, "Upload")
    assert_accessible(desk)
    with desk.expect_download() as download:
        click(desk.get_by_role("link", name=re.compile("CSV ?: North")))
    table = tmp_path / "box 2.csv"
    table.write_bytes(download.value.path().read_bytes() + b"1,,x\n2,,x,x,x\n")
    desk.get_by_label("Table of papers").set_input_files(table)
    click(desk.get_by_role("button", name="Check the file"))
    expect(desk.get_by_text("Line 3, paper 2")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_label("Record them as spoilt").check()
    click(desk.get_by_role("button", name="Enter these papers"))
    expect(desk.get_by_text("Papers entered from “box 2.csv”: 2.")).to_be_visible()

    sign_in(page)
    page.goto(checklist)
    click(page.get_by_role("link", name="Close the vote"))
    click(page.get_by_role("button", name="Yes, close the vote"))
    assert_accessible(page)
    click(page.get_by_role("link", name="Declare paper complete"))
    assert_accessible(page)
    click(page.get_by_role("button", name="Yes, paper is complete"))
    click(page.get_by_role("link", name="See the result"))
    click(page.get_by_role("link", name="North"))
    expect(page.get_by_text("0 voted online and 4 on paper")).to_be_visible()
