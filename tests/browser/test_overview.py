import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import click, follow
from tests.site_process import wait_for


def open_result(page, name):
    """The demo's published budget vote, at one of its pages, once that has been worked out."""
    page.goto("/votes/de0000000002/results/")
    wanted = page.get_by_role("link", name=name, exact=True).first.get_attribute("href")
    wait_for(lambda: "We are still working this out" not in page.request.get(wanted).text())
    page.goto(wanted)


def test_a_person_steps_through_the_count_without_javascript(open_page):
    page = open_page(java_script_enabled=False, **PHONE)
    open_result(page, "Replay")
    follow(page, "Start")
    follow(page, "Next")
    expect(page.get_by_text("Step 2 of")).to_be_in_viewport()
    follow(page, "Back")
    expect(page.get_by_text("Step 1 of")).to_be_in_viewport()
    click(page.get_by_role("link", name="The count is over"))
    expect(page.get_by_role("heading", name="The count is over")).to_be_in_viewport()
    click(page.get_by_role("link", name="See whose money went where"))
    page.get_by_text("Show the chart as a table").click()
    expect(page.get_by_role("rowheader").first).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desktop"])
def test_the_pages_are_accessible(open_page, assert_accessible, screen):
    page = open_page(**screen)
    open_result(page, "Report")
    assert_accessible(page)
    for link in ("Was it fair?", "Replay", "Start", "See whose money went where"):
        follow(page, link)
        assert_accessible(page)
    page.get_by_text("Show the chart as a table").click()
    assert_accessible(page)


def test_the_report_prints_on_a4_without_the_site_around_it(page):
    open_result(page, "Report")
    page.emulate_media(media="print")
    expect(page.get_by_role("link", name="Replay")).to_be_hidden()
    size = re.search(rb"MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert (int(size[1]), int(size[2])) == pytest.approx((595, 842), abs=1)
