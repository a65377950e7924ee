"""Proposing a project, and what follows from it."""

import re

from playwright.sync_api import expect

from tests.browser.keyboard import Inspector
from tests.browser.test_budget_year import photograph
from tests.browser.test_explanations import wait_for

YEAR = "/budgets/larkhaven/next-year/"


def propose(author, mailed_link, title, address):
    author.write("Title", title)
    author.write("What do you propose?", "A stone dial on which your own shadow tells the time.")
    author.write("Rough cost", "9000")
    author.write("Your email address", address)
    author.send("Send my proposal")
    author.page.goto(mailed_link(address))
    author.send("Send my proposal")
    expect(author.page.get_by_role("heading", level=1)).to_have_text(title)


def test_proposing_with_a_spot_and_a_picture_then_changing_and_withdrawing(open_page, mailed_link):
    author = Inspector(open_page, YEAR)
    author.send("Propose a project")
    author.press("Choose on a map")
    expect(author.page.locator(".map__window")).to_be_focused()
    author.keys("ArrowLeft", "Enter")
    author.sees("The spot is marked")
    author.attach("Add a picture", photograph())
    author.write("What does the picture show?", "The empty lawn")
    author.send("Keep this and add another")
    author.sees("Remove picture 1")
    propose(author, mailed_link, "A sundial", "author@example.org")
    expect(author.named("img", "The empty lawn")).to_be_visible()

    author.send("Change it")
    author.tick("Remove picture 1")
    author.send("Send my changes")
    expect(author.page.get_by_role("heading", level=1)).to_have_text("A sundial")
    expect(author.named("img", "The empty lawn")).to_have_count(0)
    author.send("Withdraw it")
    author.send(re.compile("withdraw", re.IGNORECASE))
    author.sees("Withdrawn")
    author.send("Your proposals, emails and signing out")
    author.send("Stop these emails")
    author.sees("Start these emails again")


def test_appealing(page, open_page, mailed_link):
    author = Inspector(open_page, YEAR)
    author.send("Propose a project")
    propose(author, mailed_link, "A moondial", "appellant@example.org")

    for link in ("Budget years", "ideas for next year", "Review"):
        page.get_by_role("link", name=link).first.click()
    page.get_by_role("checkbox", name="A moondial").check()
    page.get_by_role("button", name="Reject").click()
    page.get_by_label("Reason").fill("It is too cloudy here.")
    page.get_by_role("button", name="Reject").click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    author.page.reload()
    author.send("Appeal the decision")
    author.write("Why should the decision change?", "Some nights are clear.")
    author.send("Send my appeal")
    author.sees("We have your appeal.")


def test_supporting_a_proposal(open_page, mailed_link):
    reader = Inspector(open_page, f"{YEAR}proposals/")
    reader.send("Book boxes at bus stops")
    reader.send("Support this proposal")
    reader.write("email address", "supporter@example.org")
    reader.keys("Enter")
    reader.page.goto(mailed_link("supporter@example.org"))
    reader.send("Support")
    reader.sees("Take my support back")


def test_finding_a_proposal_on_the_map_and_reporting_it(open_page):
    reader = Inspector(open_page, f"{YEAR}map/")
    reader.press("Show on map")
    reader.reach(reader.page.locator("[data-chosen] a").first)
    with reader.page.expect_navigation():
        reader.keys("Enter")
    reader.send("Report this proposal")
    reader.choose(reader.page.get_by_role("radio").nth(1))
    reader.send("Send the report")
    expect(reader.page.locator(".notice--success")).to_be_visible()


def test_following_a_project(open_page):
    reader = Inspector(open_page, "/")
    wait_for(reader.page, "/budgets/larkhaven/last-year/projects/", ".card h2 a")
    reader.send(reader.page.locator(".card h2 a").first.inner_text())
    reader.write("email address", "follower@example.org")
    reader.send("Follow by email")
    reader.sees("Check your email")
