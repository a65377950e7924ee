"""Series, plans, offices, the street and the site itself."""

import re

from playwright.sync_api import expect

from tests.browser.keyboard import Inspector
from tests.browser.test_driving import FRAMES_BY_HAND, TO_THE_END
from tests.browser.test_keyboard import printed


def test_teaching_a_model_and_asking_why_not_of_a_round(site, open_page):
    member = Inspector(open_page, printed(site, "series/"))
    member.send("Open my private page")
    member.send(re.compile("Teach your model|See what it has learned"))
    if member.named("link", "Compare more pairs").count():
        member.send("Compare more pairs")
    for answer in ("Option A", "Option B", "I do not mind", "Take back my last answer"):
        member.send(answer)
    member.send("See what it has learned")
    member.send("Decisions")
    member.send("Round 3")
    member.send("Why not")
    expect(member.page.locator("#answer")).to_be_in_viewport()
    member.check_layout()


def test_asking_why_not_of_a_seating_plan(site, open_page):
    guest = Inspector(open_page, printed(site, "plans/"))
    guest.send("Open my private page")
    guest.send("Why does Ada not sit with")
    expect(guest.page.locator("#answer")).to_contain_text("friendship")
    guest.check_layout()


def test_stating_wishes_and_erasing_them(page, sign_in, open_page):
    sign_in(page)
    page.goto("/manage/larkhaven/plans/de0000001112/")
    page.get_by_role("link", name="People and links").click()
    guest = Inspector(open_page, page.locator("[data-invitation]").first.inner_text())
    guest.send("Open my private page")
    guest.reach(guest.page.locator("main form input:visible").first)
    guest.keys("ControlOrMeta+a", "3")
    guest.send("Save my wishes")
    guest.sees("The plan is not ready yet")
    guest.send("Privacy")
    assert guest.download("Download my data")
    guest.unfold("Leave, and erase my data")
    guest.send("Erase for good")
    guest.sees("erased")


def test_saying_how_a_room_feels(site, open_page):
    occupant = Inspector(open_page, printed(site, r"comfort/\w+/zones/"))
    occupant.press("Warmer")
    occupant.press("No, it bothers me")
    occupant.sees("Your answer is saved.")
    occupant.send("Tell us what you like")
    for part in ("Morning", "Afternoon"):
        occupant.select(f"{part} temperature")
    occupant.send("Save my profile")
    occupant.sees("Why this plan?")
    occupant.send(re.compile("privacy", re.IGNORECASE))
    assert occupant.download("Download my data")
    occupant.send("Priority for health")
    occupant.send("Get a code")
    occupant.sees("This code works once")


def test_crossing_a_street_and_rating_the_car(open_page):
    walker = Inspector(open_page, "/driving/")
    walker.page.add_init_script(FRAMES_BY_HAND)
    walker.choose(walker.named("radio", "Walk across"))
    walker.send("Go to the street")
    walker.press("Start")
    walker.page.keyboard.down("ArrowUp")
    walker.page.evaluate(TO_THE_END)
    walker.page.keyboard.up("ArrowUp")
    walker.sees("Send my ratings")
    for question in walker.page.locator("main fieldset").all():
        walker.choose(question.get_by_role("radio").nth(1))
    walker.send("Send my ratings")
    walker.sees("Crossing 2 of 5")


def test_crossing_in_words_and_replaying(open_page):
    walker = Inspector(open_page, "/driving/")
    walker.choose(walker.named("radio", "Walk across"))
    walker.send("Go to the street")
    for move in ("Cross in words instead", "Walk forward", "Stay here until the end"):
        walker.send(move)
    for question in walker.page.locator("main fieldset").all():
        walker.choose(question.get_by_role("radio").nth(1))
    walker.send("Send my ratings")
    walker.send("See how your ratings changed the car")
    walker.send("Replay crossing 1")
    walker.reach(walker.page.get_by_label("Moment"))
    walker.keys("Home", "ArrowRight", "ArrowRight")
    expect(walker.page.locator("[data-caption]")).to_contain_text("At 0.")
    walker.send("Ask the car: why, here?")
    walker.check_layout()
    expect(walker.page.locator("#moment")).to_be_in_viewport()


def test_getting_and_erasing_ones_data(open_page, mailed_link):
    address = "resident59@town.example"
    person = Inspector(open_page, "/")
    person.send("Your data")
    person.write("Email address", address)
    person.send("Email me a link")
    person.sees(re.compile("check your email", re.IGNORECASE))
    person.page.goto(mailed_link(address))
    assert address in person.download("Download a copy")
    person.unfold("Erase this data")
    person.send("Erase for good")
    person.sees(re.compile("erased", re.IGNORECASE))


def test_changing_the_language(open_page):
    reader = Inspector(open_page, "/")
    reader.reach(reader.page.locator(".languages summary"))
    reader.keys("Enter")
    reader.send("Deutsch")
    expect(reader.page.locator("html")).to_have_attribute("lang", re.compile("^de"))
