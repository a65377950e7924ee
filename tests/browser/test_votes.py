"""A vote from its creation to its published result, as organiser and voters see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import SLOW, box, click, press, upload
from tests.shared_data import ELECTIONS, needs_shared_data

CODE = r"\b[A-Z0-9]{4}(?:-[A-Z0-9]{4}){3}\b"
PROJECTS = b"Title;Cost;District\nPool;60 000;North\nPark;40 000;South\nStage;35 000;South\n"


def show_extras(page):
    page.get_by_text("Districts, motions, paper and more").click()


def enter(page, code):
    page.goto("/")
    page.get_by_label("Your voting code").fill(code)
    press(page, "Open my ballot")
    expect(page.get_by_text("Not cast yet")).to_be_visible()


@pytest.fixture(scope="module")
def demo_codes(site):
    return re.findall(CODE, site.output)


def test_a_vote_is_created_voted_in_counted_and_published(
    page, phone_page, site, sign_in, assert_accessible
):
    def go(name):
        assert_accessible(page)
        press(page, name)

    sign_in(page)
    go("Create a vote")
    page.get_by_label("Title").fill("Spring budget")
    page.get_by_label("Budget", exact=True).fill("100,000")
    go("Save and continue")
    go("Add options")
    page.get_by_label("Name").fill("Bench")
    page.get_by_label("Cost").fill("5000")
    press(page, "Add to the ballot")
    go("Upload a spreadsheet")
    upload(page, "Spreadsheet", PROJECTS)
    go("Upload")
    press(page, "Done")
    press(page, "Change the rule or limits")
    page.get_by_label("Most choices").fill("2")
    go("Save and continue")
    press(page, "Make codes")
    page.get_by_label("How many codes?").fill("3")
    page.get_by_role("button", name="Make codes").dblclick()
    with page.expect_download() as download:
        press(page, "Download the codes (CSV)")
    codes = download.value.path().read_text().split()[1:]
    assert codes == re.findall(CODE, page.inner_text("main"))
    go("I have saved them")
    expect(page.get_by_text("Codes made: 3")).to_be_visible()
    press(page, "Preview the ballot")
    go("Back to the checklist")
    press(page, "Open the vote")
    go("Yes, open the vote")

    for code, choices in zip(codes, [["Pool"], ["Pool", "Stage"], ["Park"]], strict=True):
        enter(phone_page, code)
        for choice in choices:
            box(phone_page, choice).check()
        press(phone_page, "Cast my ballot")
        receipt = phone_page.locator("[data-receipt]").inner_text()
    assert_accessible(phone_page)
    click(phone_page.get_by_role("link", name="/check/"))
    phone_page.get_by_label("Your receipt number").fill(receipt)
    press(phone_page, "Check")
    expect(phone_page.get_by_text("Your ballot is in the box")).to_be_visible()

    go("Close the vote")
    go("Yes, close the vote")
    click(page.get_by_role("link", name="Publish the result"))
    go("Yes, publish the result")
    phone_page.goto("/")
    assert_accessible(phone_page)
    press(phone_page, "Spring budget")
    expect(phone_page.locator("[data-winners] > li")).to_contain_text(["Pool", "Park"])
    phone_page.get_by_text("Show the chart as a table").click()
    assert_accessible(phone_page)
    assert receipt not in site.output
    assert not any(code in site.output for code in codes)


def test_the_ballot_searches_tallies_and_keeps_a_draft(phone_page, demo_codes, assert_accessible):
    page, tally = phone_page, phone_page.locator(".tally")
    page.goto("/")
    press(page, "Neighbourhood budget: this year’s projects")
    assert_accessible(page)
    enter(page, demo_codes[0])
    expect(page.get_by_role("button", name="Cast my ballot")).to_be_in_viewport(ratio=1)
    page.get_by_label("Search").fill("CAFE")
    page.get_by_label("Search").press("Enter")
    expect(page.locator(".option:visible")).to_have_count(1)
    box(page, "Community café").check()
    page.get_by_label("Search").fill("")
    page.get_by_label("Category").select_option("Sport and play")
    page.get_by_label("District", exact=True).select_option("Millfield")
    expect(page.locator(".option:visible")).to_have_count(1)
    box(page, "Skate park").check()
    box(page, "Skate park").press("Enter")
    expect(tally).to_contain_text("€167,000 of €600,000")
    page.reload()
    expect(tally).to_contain_text("2 of 8 chosen")
    for name in ("Water playground", "toilets", "Library van", "river path", "village hall"):
        box(page, name).check()
    expect(tally.get_by_text("Over the budget")).to_be_visible()
    press(page, "Cast my ballot")
    expect(page.get_by_role("alert")).to_contain_text("€22,000 over the budget")
    expect(page.locator(".option :checked")).to_have_count(7)
    assert_accessible(page)


@pytest.mark.parametrize(("voter", "way_out"), [(1, "Cast my ballot"), (2, "Leave without voting")])
def test_the_next_person_at_a_shared_computer_finds_nothing(page, demo_codes, voter, way_out):
    enter(page, demo_codes[voter])
    box(page, "Skate park").check()
    assert page.evaluate("sessionStorage.length") == 1
    press(page, way_out)
    if way_out == "Cast my ballot":
        press(page, "Finish")
    expect(page.get_by_text("You can leave this computer")).to_be_visible()
    page.wait_for_function("() => sessionStorage.length === 0")
    while page.go_back() and "/votes/" in page.url:
        expect(page.locator(".option, [data-receipt]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Have your say")).to_be_visible()
    assert page.get_by_label("Your voting code").input_value() == ""


def test_voting_and_results_work_without_javascript(open_page, demo_codes):
    page = open_page(java_script_enabled=False)
    enter(page, demo_codes[3])
    box(page, "Skate park").check()
    page.get_by_label("Search").fill("orchard")
    page.get_by_label("Search").press("Enter")
    expect(page.locator(".option:visible")).to_have_count(1)
    box(page, "Community orchard").check()
    press(page, "Update the total")
    expect(page.locator(".tally")).to_contain_text("€157,000 of €600,000")
    press(page, "Cast my ballot")
    expect(page.get_by_role("heading", name="Your ballot is cast")).to_be_visible()
    page.goto("/")
    press(page, "Election of the residents’ board")
    expect(page.locator("[data-winners] > li")).to_have_count(5)


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "winners"), [("Wieliczka_2023_Green_Budget", 30), ("Warszawa_2026", 17)]
)
def test_a_citys_file_gives_its_official_winners(
    phone_page, sign_in, assert_accessible, name, winners
):
    page = phone_page
    sign_in(page)
    press(page, "Upload a past election")
    page.get_by_label("Election file").set_input_files(ELECTIONS / "pb" / f"Poland_{name}.pb")
    press(page, "Upload and count")
    expect(page.locator("[data-winners] > li")).to_have_count(winners, timeout=SLOW)
    expect(page.locator("[data-job]")).to_have_count(0, timeout=SLOW)
    expect(page.get_by_text("agrees with the official winners")).to_be_visible()
    expect(page.locator(".rules > li")).to_have_count(3)
    assert_accessible(page)
