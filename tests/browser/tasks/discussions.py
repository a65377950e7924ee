"""A discussion, from its door to its closing poll."""

import re

from playwright.sync_api import expect

from tests.browser.keyboard import Inspector
from tests.browser.test_keyboard import printed


def join(site, open_page, name):
    talker = Inspector(open_page, printed(site, "discussions/"))
    talker.write("What should the others call you?", name)
    talker.send("Agree and join")
    return talker


def test_talking_arguing_rating_recommending_and_polling(site, open_page, page, sign_in):
    talker = join(site, open_page, "Zed")
    talker.write("Your message", "More trees")
    talker.press("Send")
    expect(talker.page.get_by_role("log")).to_contain_text("More trees")
    talker.keeps_focus()
    talker.press("Ask to speak")
    talker.sees("I have finished")
    talker.keeps_focus()
    talker.press("I have finished")
    talker.sees("Ask to speak")
    talker.keeps_focus()

    talker.unfold("Points for and against")
    talker.unfold("Make a point")
    talker.reach(talker.page.locator("#argument-option"))
    talker.keys("ArrowDown")
    talker.choose(talker.page.locator("[data-panel=arguments]").get_by_role("radio").first)
    talker.reach(talker.page.locator("#argument-text"))
    talker.page.keyboard.type("It gives shade.")
    talker.press("Add my point")
    expect(talker.page.locator("#argument-text")).to_have_value("")
    talker.sees("It gives shade.")
    talker.keeps_focus()
    talker.press("Good point")
    expect(talker.page.get_by_role("button", name="Good point", pressed=True)).to_have_count(1)
    talker.keeps_focus()
    talker.reach(talker.page.locator("[data-panel=arguments] > summary"))
    talker.keys("Enter")

    talker.unfold("Rate the options")
    talker.choose(talker.page.locator("#ratings-form").get_by_role("radio").nth(2))
    talker.sees(re.compile("saved", re.IGNORECASE))
    talker.keeps_focus()

    talker.unfold("Recommendations")
    talker.press("I agree")
    talker.sees("You agree")
    talker.keeps_focus()
    talker.unfold("Suggest a change")
    talker.write("Your wording", "Plant trees first.")
    talker.press("Suggest this wording")
    talker.sees("Stop backing this change")
    talker.keeps_focus()
    talker.unfold("Write a recommendation")
    talker.write("We recommend that", "Every village gets a bench.")
    talker.press("Add the recommendation")
    expect(talker.page.locator("#recommendation-text")).to_have_value("")
    talker.keeps_focus()

    talker.send("Report message 1,")
    talker.send("Send the report")

    sign_in(page)
    page.goto("/manage/larkhaven/votes/de0000000008/discussion/")
    for _step in range(4):
        page.get_by_role("link", name="End this step").click()
        page.get_by_role("button", name="Yes, end this step").click()
    talker.sees("Send my answer")
    talker.tick(re.compile("."))
    talker.send("Send my answer")
    talker.send("Download or erase my data")
    assert "More trees" in talker.download("Download my data")
    talker.unfold("Erase my data")
    talker.send("Erase for good")
    talker.sees("have been erased")
