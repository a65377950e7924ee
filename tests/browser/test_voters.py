"""Every way in, with a mail server and a sign-in service of the test's own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import SLOW, box, click, press, upload
from tests.browser.test_people import set_up
from tests.browser.test_votes import PROJECTS
from tests.elections.voters.provider import CLIENT, SECRET, running_provider
from tests.mail_server import running_mail_server
from tests.site_process import running_site

ROLL = """Members, autumn

Surname;First name;E-mail;Member no;Born;Street;Postcode;Town;Shoe size
Łęcka;Żaneta;zaneta@example.org;0101;03/04/1958;ul. Świętokrzyska 1;00-950;Łódź;38
Παππάς;Νίκος;nikos@example.org;102;05/06/1985;Οδός Ερμού 2;105 63;Αθήνα;43
Щукина;Ольга;olga@example.org;103;07/08/2001;3 Mill Lane;AB1 2CD;Exampleton;39
Lee;Ann;gone@example.org;104;09/10/1970;4 Mill Lane;AB1 2CD;Exampleton;40
Lee;Ann;gone@example.org;104;09/10/1970;4 Mill Lane;AB1 2CD;Exampleton;40
Lee;Annie;gone@example.org;;;4 Mill Lane;AB1 2CD;Exampleton;40
Ray;Cy;cy@example.org;105;30/02/1971;5 Mill Lane;AB1 2CD;Exampleton;44
"""


@pytest.fixture
def real(tmp_path):
    with running_mail_server() as mailbox, running_provider() as provider:
        settings = {"CMAS_EMAIL_URL": mailbox.url, "CMAS_INTERNAL_SIGN_IN_HOSTS": "127.0.0.1"}
        with running_site("serve", tmp_path / "data", **settings) as site:
            yield site, mailbox, provider
    assert "Traceback" not in site.output, site.output


@pytest.fixture
def go(assert_accessible):
    def go(page, name):
        """Check the page once it offers this, then press it."""
        target = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
        target.first.wait_for(timeout=SLOW)
        assert_accessible(page)
        click(target.first)

    return go


def draft(page):
    press(page, "Create a vote")
    page.get_by_label("Title").fill("Autumn budget")
    page.get_by_label("Budget", exact=True).fill("100,000")
    for name in ("Save and continue", "Add options", "Upload a spreadsheet"):
        press(page, name)
    upload(page, "Spreadsheet", PROJECTS)
    press(page, "Upload")
    press(page, "Done")


def open_vote(page):
    press(page, "Open the vote")
    press(page, "Yes, open the vote")
    return page.locator("a.code").first.inner_text()


def cast(voter):
    box(voter, "Pool").check()
    press(voter, "Cast my ballot")
    press(voter, "Finish")


def test_four_people_on_one_roll_each_vote_by_another_way(real, page, phone_page, go):
    (site, mailbox, provider), voter = real, phone_page
    mailbox.refused.add("gone@example.org")
    set_up(page, site)
    draft(page)
    go(page, "Change the ways in")
    for way in ("A link by email", "Identity number and date of birth", "Signing in with"):
        page.get_by_label(way).check()
    page.get_by_label("What voters call their identity").fill("Member number")
    page.get_by_label("What voters call the service").fill("Club account")
    page.get_by_label("Issuer address").fill(provider.url)
    page.get_by_label("Client ID").fill(CLIENT)
    page.get_by_label("Client secret").fill(SECRET)
    go(page, "Save")
    go(page, "Upload a roll")
    upload(page, "List of voters", ROLL.encode())
    go(page, "Check the file")
    page.get_by_label("Day first").check(timeout=SLOW)
    go(page, "Continue")
    expect(page.get_by_text("Repeats line 7.")).to_be_visible(timeout=SLOW)
    go(page, "Add these people")
    go(page, "Continue")
    go(page, "Print codes")
    go(page, "Make the PDF")
    with page.expect_download(timeout=SLOW) as download:
        go(page, "Download the PDF")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
    press(page, "Back to the vote")
    public = open_vote(page)
    for name in ("Email links and reminders", "Send links", "Send the emails"):
        go(page, name)
    expect(page.get_by_text("gone@example.org")).to_be_visible(timeout=SLOW)
    go(page, "Back to the vote")

    voter.goto(mailbox.link(1))
    expect(voter.get_by_text("We have filled in your code")).to_be_visible()
    assert "#" not in voter.url
    go(voter, "Open my ballot")
    cast(voter)

    voter.goto(public)
    go(voter, "Sign in with Club account")
    cast(voter)

    voter.goto(public)
    press(voter, "Use your Member number and date of birth")
    for label, text in {"Member number": "1 03", "Day": "8", "Month": "7", "Year": "2001"}.items():
        voter.get_by_label(label, exact=True).fill(text)
    go(voter, "Open my ballot")
    expect(voter.get_by_text("We have no voter with this number and date")).to_be_visible()
    voter.get_by_label("Day").fill("7")
    voter.get_by_label("Month").fill("8")
    go(voter, "Open my ballot")
    cast(voter)

    go(page, "Change the client secret")
    page.get_by_label("Client secret").fill(SECRET)
    go(page, "Save the secret")
    press(page, "Help desk")
    page.get_by_label("Code, name").fill("ann lee")
    press(page, "Look up")
    go(page, "Correct, download or erase")
    page.get_by_label("Email address").fill("olga@example.org")
    press(page, "Save the details")
    expect(page.get_by_label("two different people")).to_be_visible()
    page.get_by_label("Email address").fill("ann@example.org")
    go(page, "Save the details")
    page.get_by_label("Code, name").fill("ann lee")
    go(page, "Look up")
    go(page, "Give a new code")
    code = page.locator("[data-code]").inner_text()
    go(page, "Help the next person")
    voter.goto(public)
    voter.get_by_label("Your voting code").fill(code.lower().replace("-", " "))
    press(voter, "Open my ballot")
    cast(voter)
    press(page, "Back to the vote")
    expect(page.locator(".stats").first).to_contain_text("100%")


def test_an_open_poll_needs_no_script_and_knows_a_browser_again(page, open_page, sign_in, go):
    sign_in(page)
    draft(page)
    press(page, "Change the ways in")
    page.get_by_label("An open poll").check()
    press(page, "Save")
    expect(page.get_by_text("An open poll cannot stand beside")).to_be_visible()
    page.get_by_label("Printed codes").uncheck()
    go(page, "Save")
    public = open_vote(page)
    page.goto(public)
    go(page, "Open my ballot")
    voter = open_page(java_script_enabled=False)
    voter.goto(public)
    press(voter, "Open my ballot")
    expect(voter.get_by_text("This is an open poll")).to_be_visible()
    cast(voter)
    voter.goto(public)
    press(voter, "Open my ballot")
    expect(voter.get_by_label("Your receipt number")).to_be_visible()
