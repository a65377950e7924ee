"""The commonest tasks of citizens, by keyboard alone at 200%. tasks/ has the others."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu
from tests.browser.keyboard import Typist
from tests.browser.layout import focus_faults, mirror_faults
from tests.browser.test_explanations import RESULTS, wait_for
from tests.browser.test_votes import CODE


def printed(site, path):
    return re.search(rf"http://\S+/{path}\S*", site.output)[0]


def open_ballot(open_page, code):
    voter = Typist(open_page, "/")
    voter.write("Your voting code", code)
    voter.send("Open my ballot")
    return voter


def test_voting_and_checking_the_receipt(site, open_page):
    voter = open_ballot(open_page, re.findall(CODE, site.output)[4])
    voter.tick("Skate park")
    voter.sees("1 of 8 chosen")
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")
    receipt = voter.page.locator("[data-receipt]").inner_text()
    voter.send("Finish")
    voter.page.goto("/votes/de0000000001/")
    voter.send("Check that your ballot is in the box")
    voter.write("receipt number", receipt)
    voter.keys("Enter")
    expect(voter.page.locator(".notice--success, .panel")).to_be_visible()


def test_asking_why_a_project_lost(open_page):
    reader = Typist(open_page, RESULTS)
    wait_for(reader.page, RESULTS, ".why-link")
    reader.reach(reader.page.locator("#losers + ul .why-link").first)
    with reader.page.expect_navigation():
        reader.keys("Enter")
    wait_for(reader.page, reader.page.url, ".what-if")
    reader.select("Compare it with")
    reader.send("Compare")
    reader.sees("The winners that its voters also chose")


def test_answering_in_a_series(site, open_page):
    member = Typist(open_page, printed(site, "series/"))
    member.send("Open my private page")
    member.tick("Curry")
    member.send("Save my answer")
    member.sees("You have answered")


def test_the_staff_menu_is_one_row_whose_groups_open_by_keyboard(page, sign_in):
    sign_in(page)
    menu = page.get_by_role("navigation", name="Main menu")
    expect(menu.get_by_role("link")).to_have_text(["Votes", "Budget years", "Studies", "Account"])
    assert page.locator(".masthead").bounding_box()["height"] < 90
    menu.get_by_role("button", name="Tools").press("Enter")
    page.keyboard.press("Tab")
    expect(menu.get_by_role("link", name="Series")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu.get_by_role("button", name="Tools")).to_be_focused()
    choose_from_menu(page, "Audit log")
    expect(page.get_by_role("heading", level=1)).to_have_text("Audit log")


def test_a_receipt_keeps_its_order_right_to_left(page):
    page.goto("/sign-in/")
    page.evaluate("""() => {
      document.dir = "rtl";
      document.querySelector("main").innerHTML = '<b class="code"><i>1111</i> <i>2222</i></b>';
    }""")
    first, second = (group.bounding_box()["x"] for group in page.locator("main i").all())
    assert first < second


@pytest.mark.parametrize(
    ("check", "style", "fault"),
    [
        (focus_faults, {"outline": "none"}, "no focus ring"),
        (focus_faults, {"position": "fixed", "top": "-99px"}, "out of sight"),
        (mirror_faults, {"marginLeft": "20px"}, "not mirrored"),
    ],
)
def test_the_checks_notice_a_planted_fault(page, check, style, fault):
    page.goto("/sign-in/")
    assert check(page) == []
    plant = "(link, style) => Object.assign(link.style, style)"
    page.locator(".masthead__name").evaluate(plant, style)
    assert fault in check(page)[0]
