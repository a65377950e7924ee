"""The other tasks of citizens, by keyboard alone at 200%. They use up the demo's codes and are
too slow for CI, so they are run by name: `pytest tests/browser/every_task.py`.
"""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.keyboard import Typist
from tests.browser.test_ballots import codes  # noqa: F401
from tests.browser.test_driving import FRAMES_BY_HAND, TO_THE_END
from tests.browser.test_keyboard import open_ballot, printed
from tests.site_process import wait_for

YEAR = "/budgets/larkhaven/next-year/"


@pytest.fixture
def mailed_link(page, sign_in):
    """The demo sends no mail, and shows it to the organiser."""
    sign_in(page)

    def mailed_link(address):
        inbox = "/manage/larkhaven/email/"
        wait_for(lambda: address in page.request.get(inbox).text() or time.sleep(0.5))
        page.goto(inbox)
        letter = page.locator("article").filter(has_text=address).first
        return re.search(r"http://\S+", letter.inner_text())[0]

    return mailed_link


def test_giving_points_in_a_district(open_page, codes):  # noqa: F811
    voter = open_ballot(open_page, codes["District"].pop())
    voter.choose(voter.named("radio", "Millfield"))
    voter.send("Continue")
    voter.press("One point more for Night bus")
    voter.sees("1 of 10 points")
    voter.tick("Mural")
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")


def test_ranking_and_a_motion(open_page, codes):  # noqa: F811
    voter = open_ballot(open_page, codes["Allotment"].pop())
    voter.press("Choose Jo Juniper")
    voter.press("Choose Hal Hawthorn")
    expect(voter.named("textbox", "Hal")).to_have_value("2")
    voter.choose(voter.named("radio", "Abstain"))
    voter.send("Cast my ballot")
    voter.sees("Your ballot is cast")


def test_proposing_with_a_spot_on_the_map(open_page, mailed_link):
    author = Typist(open_page, YEAR)
    author.send("Propose a project")
    author.write("Title", "A sundial")
    author.write("What do you propose?", "A stone dial on which your own shadow tells the time.")
    author.write("Rough cost", "9000")
    author.press("Choose on a map")
    expect(author.page.locator(".map__window")).to_be_focused()
    author.keys("ArrowLeft", "Enter")
    author.sees("The spot is marked")
    author.write("Your email address", "author@example.org")
    author.send("Send my proposal")
    author.page.goto(mailed_link("author@example.org"))
    author.send("Send my proposal")
    expect(author.page.get_by_role("heading", level=1)).to_have_text("A sundial")


def test_supporting_a_proposal(open_page, mailed_link):
    reader = Typist(open_page, f"{YEAR}proposals/")
    reader.send("Book boxes at bus stops")
    reader.send("Support this proposal")
    reader.write("email address", "supporter@example.org")
    reader.keys("Enter")
    reader.page.goto(mailed_link("supporter@example.org"))
    reader.send("Support")
    reader.sees("Take my support back")


def test_talking_in_a_room(site, open_page):
    talker = Typist(open_page, printed(site, "discussions/"))
    talker.write("What should the others call you?", "Zed")
    talker.send("Agree and join")
    talker.write("Your message", "More trees")
    talker.press("Send")
    expect(talker.page.get_by_role("log")).to_contain_text("More trees")
    talker.press("Ask to speak")
    talker.reach(talker.page.locator("[data-panel=arguments] > summary"))
    talker.keys("Enter")
    talker.reach(talker.page.locator("summary", has_text="Make a point"))
    talker.keys("Enter")
    talker.reach(talker.page.locator("#argument-option"))
    talker.keys("ArrowDown")
    talker.choose(talker.page.locator("[data-panel=arguments]").get_by_role("radio").first)
    talker.reach(talker.page.locator("#argument-text"))
    talker.page.keyboard.type("It gives shade.")
    talker.press("Add my point")
    expect(talker.page.locator("#argument-text")).to_have_value("")
    talker.sees("It gives shade.")


def test_joining_a_study_and_withdrawing(site, open_page):
    person = Typist(open_page, printed(site, "studies/"))
    person.send("Start")
    person.tick("I am 18 or older.")
    person.tick("my ballot is kept")
    person.send("I agree to take part")
    expect(person.named("heading", "Before you start")).to_have_count(0)
    person.send("Withdraw from the study")
    person.send(re.compile("withdraw", re.IGNORECASE))
    person.sees("withdrawn")


def test_stating_preferences_to_a_mediator(site, open_page):
    party = Typist(open_page, printed(site, "mediations/de0000000700/"))
    party.send("Open my private page")
    for issue, points in {"Salary": "50", "Vacation": "30", "Stock": "20"}.items():
        party.write(issue, points)
    party.send("Continue")
    for _issue in range(3):
        party.reach(party.page.get_by_role("slider").last)
        party.keys("End")
        party.send("Continue")
    party.choose(party.named("radio", "No, any deal is better than none"))
    party.send("Continue")
    for offer in party.named("radio", "Offer A").all():
        party.choose(offer)
    party.send("Continue")
    party.send("Confirm my answers")
    expect(party.named("button", "Confirm my answers")).to_have_count(0)
    expect(party.page.locator(".notice--error")).to_have_count(0)


def test_sharing_out_an_inheritance(site, open_page):
    heir = Typist(open_page, printed(site, "mediations/de0000000703/"))
    heir.send("Open my private page")
    for thing in ("piano", "The car", "albums", "clock", "boat", "rings"):
        heir.write(thing, "10")
    heir.send("Check my answers")
    heir.send("Confirm")
    expect(heir.named("button", "Confirm")).to_have_count(0)
    expect(heir.page.locator(".notice--error")).to_have_count(0)


def test_asking_why_not_of_a_seating_plan(site, open_page):
    guest = Typist(open_page, printed(site, "plans/"))
    guest.send("Open my private page")
    guest.send("Why does Ada not sit with")
    expect(guest.page.locator("#answer")).to_contain_text("friendship")
    guest.check_layout()


def test_saying_how_a_room_feels(site, open_page):
    occupant = Typist(open_page, printed(site, r"comfort/\w+/zones/"))
    occupant.press("Warmer")
    occupant.press("No, it bothers me")
    occupant.sees("Your answer is saved.")
    occupant.send("Tell us what you like")
    for part in ("Morning", "Afternoon"):
        occupant.select(f"{part} temperature")
    occupant.send("Save my profile")
    occupant.sees("Why this plan?")


def test_crossing_a_street_and_rating_the_car(open_page):
    walker = Typist(open_page, "/driving/")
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


def test_asking_for_ones_data(open_page):
    person = Typist(open_page, "/")
    person.send("Your data")
    person.write("Email address", "person@example.org")
    person.send("Email me a link")
    person.sees(re.compile("check your email", re.IGNORECASE))


def test_changing_the_language(open_page):
    reader = Typist(open_page, "/")
    reader.reach(reader.page.locator(".languages summary"))
    reader.keys("Enter")
    reader.send("Deutsch")
    expect(reader.page.locator("html")).to_have_attribute("lang", re.compile("^de"))
