"""Districts and each kind of ballot, as a voter on a phone and an organiser meet them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import box, click, press, upload
from tests.browser.test_votes import CODE, show_extras

OPTIONS = b"Title;Cost;District\nBus;600;\nTram;700;\nPond;300;North\nPath;200;North\n"


@pytest.fixture(scope="module")
def codes(site):
    """The demo's unused codes, by the first word of their vote's title."""
    blocks = site.output.split("To vote in “")[1:]
    return {block.split()[0]: re.findall(CODE, block.partition("\n\n")[0]) for block in blocks}


def enter(page, code):
    page.goto("/")
    page.get_by_label("Your voting code").fill(code)
    press(page, "Open my ballot")


def number(page, name):
    return page.get_by_role("textbox", name=name)


def pick(page, district):
    page.get_by_role("radio", name=district).check()
    press(page, "Continue")


def test_points_and_a_district_keep_their_draft_and_are_cast_at_once(
    phone_page, codes, assert_accessible
):
    page, tally = phone_page, phone_page.locator(".tally")
    enter(page, codes["District"].pop())
    assert_accessible(page)
    pick(page, "Millfield")
    more = page.get_by_role("button", name="One point more for Night bus")
    more.focus()
    for _ in range(7):
        page.keyboard.press("Enter")
    expect(number(page, "Night bus")).to_have_value("5")
    number(page, "street trees").fill("6")
    expect(tally.get_by_text("Too many points")).to_be_visible()
    number(page, "street trees").fill("2")
    expect(tally.get_by_text("7 of 10 points")).to_be_visible()
    press(page, "Change district")
    pick(page, "Riverside")
    box(page, "Benches").check()
    expect(tally).to_contain_text("2 of 2 parts done")
    page.goto(page.url)
    press(page, "Continue")
    expect(box(page, "Benches")).to_be_checked()
    expect(number(page, "Night bus")).to_have_value("5")
    expect(page.get_by_role("button", name="Cast my ballot")).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Cast my ballot")
    expect(page.locator("[data-receipt]")).to_be_visible()


def test_an_order_is_made_by_tapping_and_a_motion_is_not_skipped_by_accident(
    phone_page, codes, assert_accessible
):
    page = phone_page
    enter(page, codes["Allotment"].pop())
    for name in ("Choose Iris Ivy", "Choose Jo Juniper", "Choose Hal Hawthorn", "Remove Iris Ivy"):
        press(page, name)
    press(page, "Cast my ballot")
    expect(page.get_by_role("alert")).to_contain_text("Make a choice, or tick")
    for name, rank in {"Iris": "", "Jo J": "1", "Hal": "2"}.items():
        expect(number(page, name)).to_have_value(rank)
    assert_accessible(page)
    page.get_by_role("radio", name="Against", exact=True).check()
    press(page, "Cast my ballot")
    expect(page.locator("[data-receipt]")).to_be_visible()


def test_every_kind_works_without_javascript(open_page, codes):
    page = open_page(java_script_enabled=False, **PHONE)
    enter(page, codes["District"].pop())
    pick(page, "Millfield")
    number(page, "Night bus").fill("4")
    box(page, "Mural").check()
    number(page, "Night bus").press("Enter")
    expect(page.locator(".tally")).to_contain_text("4 of 10 points")
    press(page, "Cast my ballot")
    expect(page.locator("[data-receipt]")).to_be_visible()

    enter(page, codes["Allotment"].pop())
    number(page, "Iris").fill("2")
    page.get_by_role("radio", name="Abstain").check()
    press(page, "Cast my ballot")
    expect(page.get_by_role("alert")).to_contain_text("Nothing has number 1")
    number(page, "Hal").fill("1")
    press(page, "Cast my ballot")
    expect(page.locator("[data-receipt]")).to_be_visible()


def test_an_organiser_sets_up_a_district_points_rivals_and_a_motion(
    page, sign_in, assert_accessible
):
    def go(name):
        assert_accessible(page)
        press(page, name)

    sign_in(page)
    press(page, "Create a vote")
    page.get_by_label("Title").fill("Parts")
    page.get_by_label("Budget", exact=True).fill("1000")
    press(page, "Save and continue")
    show_extras(page)
    press(page, "Add a district")
    page.get_by_label("Name of the district").fill("North")
    page.get_by_label("Budget", exact=True).fill("400")
    go("Save and continue")
    press(page, "Upload one spreadsheet")
    upload(page, "Spreadsheet", OPTIONS)
    press(page, "Upload")
    click(page.get_by_role("link", name=re.compile("Rule and limits.*North")))
    expect(page.get_by_role("radio", name="Phragmén")).to_be_visible()
    page.get_by_role("radio", name="Share out points").check()
    expect(page.get_by_role("radio", name="Phragmén")).to_be_hidden()
    page.get_by_label("Points to share out").fill("7")
    go("Save and continue")
    press(page, "Add a motion")
    page.get_by_label("The motion").fill("Allow dogs")
    press(page, "Save and continue")
    page.get_by_label("This part of the votes").fill("2/3")
    go("Save and continue")
    expect(page.get_by_text("Share out up to 7 points")).to_be_visible()
    expect(page.get_by_text("more than two thirds")).to_be_visible()
    assert_accessible(page)
    click(page.get_by_role("link", name=re.compile("Categories and rivals.*City-wide")))
    box(page, "Bus").check()
    box(page, "Tram").check()
    go("Save")
    expect(page.get_by_text("Only one of these can win")).to_be_visible()


def test_a_meeting_has_an_overview_and_a_verdict(phone_page, assert_accessible):
    page = phone_page
    page.goto("/votes/de0000000006/results/")
    assert_accessible(page)
    press(page, "Raise the yearly fee by a tenth")
    expect(page.locator("[data-verdict]")).to_contain_text("It needed")
    assert_accessible(page)
