"""The three paths of the demo's guide, by its own links and the buttons that it names.

Each calls `seen(page, name)` on its way: a test checks the page, and screenshots.py keeps it.
"""

import re

from playwright.sync_api import expect

from tests.browser.conftest import wait_for_jobs
from tests.browser.steps import SLOW, box, control, follow, press, upload
from tests.browser.test_votes import CODE, enter


def back_to_the_guide(page):
    follow(page, "Guide to the demo")


def download(page, link):
    with page.expect_download() as started:
        link.click(timeout=SLOW)
    return started.value.path().read_bytes()


def as_a_citizen(page, seen):
    page.goto("/")
    seen(page, "home")
    press(page, "Try it as a citizen")
    seen(page, "guide")
    press(page, "Get a voting code")
    seen(page, "code")
    press(page, "Open my ballot")
    for name in ("Shade trees", "Step-free entrance"):
        box(page, name).check()
    seen(page, "ballot")
    press(page, "Cast my ballot")
    expect(page.get_by_role("heading", name="Your ballot is cast")).to_be_visible()
    back_to_the_guide(page)
    press(page, "See why it lost")
    seen(page, "why")


def as_an_organiser(site, page, seen):
    """Returns the public record."""
    page.goto("/")
    press(page, "Try it as an organiser")
    press(page, "Sign in as the organiser")
    projects = download(page, control(page, "this spreadsheet of projects"))
    follow(page, "create a vote")
    page.get_by_label("Title").fill("Our first budget")
    page.get_by_label("Budget", exact=True).fill("300,000")
    press(page, "Save and continue")
    checklist = page.url
    press(page, "Add options")
    press(page, "Upload a spreadsheet")
    upload(page, "Spreadsheet", projects)
    press(page, "Upload")
    press(page, "Done")
    press(page, "Make codes")
    page.get_by_label("How many codes?").fill("3")
    press(page, "Make codes")
    code = re.search(CODE, page.inner_text("main"))[0]
    press(page, "I have saved them")
    seen(page, "checklist")
    press(page, "Open the vote")
    press(page, "Yes, open the vote")

    enter(page, code)
    box(page, "Skate park").check()
    press(page, "Cast my ballot")
    press(page, "Finish")

    page.goto(checklist)
    press(page, "Close the vote")
    press(page, "Yes, close the vote")
    wait_for_jobs(site)
    press(page, "Publish the result")
    press(page, "Yes, publish the result")
    wait_for_jobs(site)
    page.goto("/")
    follow(page, "Our first budget")
    return download(page, page.get_by_role("link", name="Download the record"))


def as_a_researcher(site, page, seen, bots):
    """Returns the pilot's participants.csv, and ends on the lab's first page."""
    page.goto("/")
    press(page, "Try it as a researcher")
    press(page, "Sign in as the researcher")
    follow(page, "Open its pilot")
    pilot = page.url
    page.get_by_label("How many bots").fill(str(bots))
    page.get_by_label("Plant an effect on").select_option("satisfaction_after")
    press(page, "Send the bots")
    wait_for_jobs(site)
    press(page, "Analyse their answers")
    wait_for_jobs(site)
    seen(page, "analysis")
    page.goto(pilot)
    press(page, "Export their data")
    press(page, "Make the files")
    wait_for_jobs(site)
    participants = download(page, control(page, "participants.csv"))
    back_to_the_guide(page)
    follow(page, "Open the lab")
    return participants
