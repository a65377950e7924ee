"""The demo's guide. screenshots.py follows the two longer paths to their ends."""

from playwright.sync_api import expect

from tests.browser import first_steps
from tests.browser.steps import control, follow, press


def test_a_citizen_votes_and_is_told_why_a_project_lost(phone_page, assert_accessible):
    def seen(page, name):
        if name in ("guide", "code"):
            assert_accessible(page)

    first_steps.as_a_citizen(phone_page, seen)
    expect(phone_page.get_by_role("heading", level=1)).to_have_text("Floodlights for the castle")
    expect(phone_page.locator("main")).to_contain_text("Did not win")
    expect(phone_page.locator("main")).to_contain_text("would have won if")


def test_staff_sign_in_from_the_guide_and_reach_the_start_of_each_step(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    press(page, "Try it as a researcher")
    press(page, "Sign in as the researcher")
    assert page.url.endswith("/demo/#researcher")
    projects = first_steps.download(page, control(page, "this spreadsheet of projects"))
    assert projects.startswith(b"title,cost,")
    for link, next_control in (
        ("create a vote", "Save and continue"),
        ("Open its pilot", "Send the bots"),
        ("Open the lab", "Schools and transport"),
    ):
        follow(page, link)
        expect(control(page, next_control)).to_be_visible()
        first_steps.back_to_the_guide(page)
