"""Getting a ballot, casting it, changing it, and asking what it did."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.keyboard import Inspector
from tests.browser.test_ballots import codes  # noqa: F401
from tests.browser.test_explanations import RESULTS, wait_for
from tests.browser.test_votes import CODE, PROJECTS
from tests.site_process import running_site

ROLL = b"Name,Email,Member no,Born\nOlga,olga@example.org,103,2001-08-27\n"


def open_ballot(open_page, code):
    voter = Inspector(open_page, "/")
    voter.write("Your voting code", code)
    voter.send("Open my ballot")
    return voter


def test_giving_points_in_a_district(open_page, codes):  # noqa: F811
    voter = open_ballot(open_page, codes["District"].pop())
    voter.choose(voter.named("radio", "Millfield"))
    voter.send("Continue")
    voter.press("One point more for Night bus")
    voter.sees("1 of 10 points")
    voter.tick("Mural")
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")


def test_ranking_and_a_motion(open_page, codes):  # noqa: F811
    voter = open_ballot(open_page, codes["Allotment"].pop())
    voter.press("Choose Jo Juniper")
    voter.press("Choose Hal Hawthorn")
    expect(voter.named("textbox", "Hal")).to_have_value("2")
    voter.choose(voter.named("radio", "Abstain"))
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")


def test_mending_a_refused_ballot_and_replacing_it(site, open_page):
    code = re.findall(CODE, site.output)[3]
    voter = open_ballot(open_page, code)
    voter.send("Cast my ballot")
    expect(voter.page.locator(".notice--error")).to_be_focused()
    voter.tick("Skate park")
    voter.send("Cast my ballot")
    receipt = voter.page.locator("[data-receipt]").inner_text()
    assert receipt in voter.download("Save the receipt")
    voter.send("Finish")

    voter = open_ballot(open_page, code)
    voter.sees("You have already voted")
    voter.write("Your receipt number", receipt)
    voter.send("Change my ballot")
    voter.tick("Skate park")
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")
    assert voter.page.locator("[data-receipt]").inner_text() != receipt


def test_leaving_without_voting(site, open_page):
    voter = open_ballot(open_page, re.findall(CODE, site.output)[2])
    voter.send("Leave without voting")
    assert voter.page.url.endswith("/left/")
    voter.check_layout()


def test_coming_in_by_number_and_date_of_birth(page, sign_in, open_page):
    def press(*names):
        for name in names:
            steps.press(page, name)

    sign_in(page)
    press("Create a vote")
    page.get_by_label("Title").fill("Members’ budget")
    page.get_by_label("Budget", exact=True).fill("100,000")
    press("Save and continue", "Add options", "Upload a spreadsheet")
    steps.upload(page, "Spreadsheet", PROJECTS)
    page.get_by_role("button", name="Upload").click()
    press("Done", "Change the ways in")
    page.get_by_label("Identity number and date of birth").check()
    page.get_by_label("Printed codes").uncheck()
    page.get_by_label("What voters call their identity").fill("Member number")
    press("Save", "Upload a roll")
    steps.upload(page, "List of voters", ROLL)
    press("Check the file", "Add these people", "Continue", "Open the vote", "Yes, open the vote")

    voter = Inspector(open_page, page.locator("a.code").first.inner_text())
    voter.send("Use your Member number")
    for label, text in {"Member number": "103", "Day": "27", "Month": "8", "Year": "2001"}.items():
        voter.write(re.compile(f"^{label}"), text)
    voter.send("Open my ballot")
    voter.tick("Pool")
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")


def test_asking_what_a_ballot_did(open_page):
    reader = Inspector(open_page, "/")
    wait_for(reader.page, RESULTS, ".why-link")
    winner = reader.page.locator("[data-winners] strong").first.inner_text()
    reader.write("Find a project", winner)
    reader.send("Find")
    wait_for(reader.page, reader.page.url, ".reasons .verdict + p")
    reader.send("My ballot")
    reader.send("Make up a ballot")
    reader.write("Search the options", winner)
    reader.tick(winner)
    reader.send("Show what it did")
    reader.sees("from your share")


def test_sending_a_ballot_again_after_an_outage(tmp_path, open_page, faults):
    """On a demo of its own, whose database stays locked for longer than a request waits."""
    with running_site("demo", tmp_path / "data") as site:
        voter = Inspector(open_page, site.url)
        voter.write("Your voting code", re.findall(CODE, site.output)[0])
        voter.send("Open my ballot")
        voter.tick("Skate park")
        with closing(sqlite3.connect(site.data / "cmas.sqlite3", timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            voter.send("Cast my ballot")
        voter.sees("This page has kept it")
        expect(voter.named("link", "Go to the home page")).to_have_count(0)
        voter.send("Send it again")
        voter.sees("Your ballot is cast")
    assert all("503" in fault for fault in faults)
    faults.clear()
