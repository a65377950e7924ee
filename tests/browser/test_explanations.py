"""A reader finds out why, on a phone, with scripts and without."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.steps import SLOW, click

RESULTS = "/votes/de0000000002/results/"
BOARD = "/votes/de0000000003/results/"


@pytest.fixture(params=[True, False], ids=["scripts", "no scripts"])
def reader(request, open_page, assert_accessible):
    """A phone's page, and a check of it. axe needs scripts."""
    page = open_page(viewport={"width": 320, "height": 640}, java_script_enabled=request.param)
    return page, lambda: request.param and assert_accessible(page)


def wait_for(page, url, selector):
    """An explanation may be left to a job, and without scripts the page does not reload itself."""
    deadline = time.monotonic() + SLOW / 1000
    while time.monotonic() < deadline:
        if page.url != url:
            page.goto(url)
        with suppress(AssertionError):
            return expect(page.locator(selector).first).to_be_attached(timeout=3000)
        page.reload()
    pytest.fail(f"{url} never showed {selector}")


@pytest.mark.parametrize("results", [RESULTS, BOARD])
def test_from_the_result_to_a_loser_and_on_to_a_pair(reader, results):
    page, check = reader
    wait_for(page, results, ".why-link")
    check()
    click(page.locator("#losers + ul .why-link").first)
    wait_for(page, page.url, ".what-if")
    expect(page.locator(".answer")).to_be_in_viewport()
    expect(page.locator(".what-if")).to_contain_text("would have won")
    for summary in page.locator("main summary").all():
        summary.click()
    expect(page.get_by_text("Effective support at its best")).to_be_visible()
    check()
    page.get_by_label("Compare it with").select_option(index=1)
    click(page.get_by_role("button", name="Compare"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("and not")
    expect(page.get_by_text("The winners that its voters also chose").first).to_be_visible()
    check()


def test_a_made_up_ballot_is_searched_ticked_and_followed(reader):
    page, check = reader
    wait_for(page, RESULTS, ".why-link")
    winner = page.locator("[data-winners] strong").first.inner_text()
    page.get_by_label("Find a project").fill(winner)
    click(page.get_by_role("button", name="Find"))
    wait_for(page, page.url, ".reasons .verdict + p")
    check()
    click(page.get_by_role("link", name="My ballot"))
    page.get_by_label("Your receipt number").fill("1" * 24)
    click(page.get_by_role("button", name="Show my ballot"))
    expect(page.get_by_role("alert")).to_contain_text("No ballot has this receipt")
    assert "1111" not in page.url
    check()
    click(page.get_by_role("link", name="Make up a ballot"))
    page.get_by_role("checkbox").last.check()
    check()
    page.get_by_label("Search the options").fill(winner.upper())
    page.get_by_label("Search the options").press("Enter")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox", name=winner).check()
    click(page.get_by_role("button", name="Show what it did"))
    expect(page.locator(".answer")).to_contain_text("of your 2 choices won")
    expect(page.get_by_text("from your share").first).to_be_visible()
    check()
    click(page.get_by_role("button", name="Change this ballot"))
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
