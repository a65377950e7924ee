"""Staff, their sign-in and their data, on a real site with a real mail server."""

import json
import os
import time
from pathlib import Path

import pyotp
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu, type_password
from tests.browser.steps import click, follow, press
from tests.mail_server import running_mail_server
from tests.site_process import running_site, wait_for

PASSWORD, NEW_PASSWORD = "plum kettle harbour", "copper lantern meadow"


@pytest.fixture
def check(assert_accessible):
    """Checks a page on a desktop and a phone. SCREENSHOTS names a folder for pictures of both."""

    def check(page, name):
        for width in (320, 1200):
            page.set_viewport_size({"width": width, "height": 700})
            assert_accessible(page)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)

    return check


def choose_password(page, password):
    page.get_by_label("New password", exact=True).fill(password)
    page.get_by_label("New password again").fill(password)


def set_up(page, real):
    page.goto(real.setup_link)
    become_the_owner(page, "Rowing Club")


def become_the_owner(page, organisation):
    page.get_by_label("Your name").fill("First Owner")
    page.get_by_label("Email address").fill("owner@example.org")
    choose_password(page, PASSWORD)
    page.get_by_label("Name of the organisation").fill(organisation)
    page.get_by_label("Time zone").select_option("Europe/Warsaw")
    press(page, "Finish setting up")


def invite(page, email):
    choose_from_menu(page, "People")
    follow(page, "Invite someone")
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Poll worker").check()
    click(page.get_by_role("button", name="invitation"))


def test_a_site_is_set_up_once_and_a_colleague_joins_and_is_erased(open_page, tmp_path, check):
    owner, colleague = open_page(), open_page()
    with running_site("serve", tmp_path / "data") as real:
        owner.goto(real.setup_link)
        check(owner, "set-up")
        become_the_owner(owner, "Łódź <b>Rowing</b> Club")
        expect(owner.get_by_role("banner")).to_contain_text("Łódź <b>Rowing</b> Club")
        expect(owner.get_by_role("banner")).not_to_contain_text("Demo")
        assert colleague.goto(real.setup_link).status == 404

        invite(owner, "colleague@example.org")
        check(owner, "link")
        colleague.goto(owner.locator(".copyable").inner_text())
        follow(owner, "Back to people")
        check(owner, "people")
        check(colleague, "invitation")
        colleague.get_by_label("Your name").fill("New Colleague")
        choose_password(colleague, PASSWORD)
        press(colleague, "Make my account and join")
        follow(colleague, "Account")
        check(colleague, "account")

        owner.reload()
        follow(owner, "New Colleague")
        check(owner, "member")
        owner.get_by_label("Observer").check()
        press(owner, "Save role")
        choose_from_menu(owner, "Settings")
        follow(owner, "A person's data")
        owner.get_by_label("Email address").fill("colleague@example.org")
        press(owner, "Look up")
        owner.get_by_text("Erase this data").click()
        check(owner, "on-behalf")

        follow(colleague, "Erase my account")
        check(colleague, "erase-account")
        colleague.get_by_label("Current password").fill(PASSWORD)
        press(colleague, "Erase my account")
        expect(colleague.get_by_text("Your account is erased.")).to_be_visible()
        choose_from_menu(owner, "Audit log")
        expect(owner.get_by_role("table")).to_contain_text(
            "A former member (no. 2) from Poll worker to Observer"
        )
        check(owner, "log")
        with owner.expect_download() as download:
            follow(owner, "Download the log (CSV)")
        assert "from Poll worker to Observer" in download.value.path().read_text()
    assert "Traceback" not in real.output


def test_a_second_factor_outlasts_a_password_reset_and_data_comes_by_mail(page, tmp_path, check):
    with (
        running_mail_server() as mailbox,
        running_site("serve", tmp_path / "data", CMAS_EMAIL_URL=mailbox.url) as real,
    ):
        set_up(page, real)
        follow(page, "Account")
        follow(page, "Turn on two-step sign-in")
        check(page, "two-step")
        app = pyotp.TOTP(page.locator(".copyable").inner_text().replace(" ", ""))
        page.get_by_label("Code", exact=True).fill(app.now())
        page.get_by_label("Current password").fill(PASSWORD)
        press(page, "Continue")
        check(page, "recovery")
        press(page, "I have kept them")
        press(page, "Sign out")

        follow(page, "Sign in")
        follow(page, "I have lost my password")
        page.get_by_label("Email address").fill("owner@example.org")
        press(page, "Email me a link")
        wait_for(lambda: mailbox.messages)
        page.goto(mailbox.link())
        choose_password(page, NEW_PASSWORD)
        press(page, "Save password")
        type_password(page, "owner@example.org", NEW_PASSWORD)
        check(page, "second-step")
        page.get_by_label("Code").fill(app.at(int(time.time()) + 30))
        click(page.get_by_role("button", name="Sign in"))
        press(page, "Sign out")

        follow(page, "Your data")
        check(page, "ask")
        page.get_by_label("Email address").fill("owner@example.org")
        press(page, "Email me a link")
        wait_for(lambda: len(mailbox.messages) == 2)
        page.goto(mailbox.link())
        check(page, "mine")
        with page.expect_download() as download:
            press(page, "Download a copy")
        assert json.loads(download.value.path().read_text())["Organisation"] == "Rowing Club"
    assert "Traceback" not in real.output


def test_the_demo_shows_its_mail_with_links_that_work(page, sign_in, check):
    sign_in(page)
    invite(page, "made-up@larkhaven.example")
    choose_from_menu(page, "Email")
    check(page, "demo-mail")
    click(page.get_by_role("link", name="/invitation/").first)
    expect(page.get_by_role("heading", name="You are invited")).to_be_visible()
