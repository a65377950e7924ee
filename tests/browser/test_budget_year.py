"""A proposal, from a citizen's phone through review, the ballot and the count to “built”."""

import io
import re
from datetime import UTC, datetime, timedelta

from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import wait_for_jobs
from tests.browser.steps import box, click, press
from tests.browser.test_votes import CODE, enter
from tests.budgets.map.towns import TOWN

AUTHOR = "maeve@example.org"
PLAYGROUND, SUNDIAL = "A playground by the weir", "A sundial on the green"


def photograph():
    Image.new("RGB", (900, 600), "seagreen").save(file := io.BytesIO(), "JPEG")
    return {"name": "weir.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def letters(site, staff):
    """The author's mail, newest first. The demo only shows it."""
    inbox = staff.context.new_page()
    found = inbox.locator("article").filter(has_text=AUTHOR)
    address = re.match(r".*/manage/[^/]+/", staff.url)[0] + "email/"
    wait_for_jobs(site)
    inbox.goto(address)
    texts = found.all_inner_texts()
    inbox.close()
    return texts


def set_up_a_year(staff):
    press(staff, "Budget years")
    press(staff, "Set up a budget year")
    staff.get_by_label("Title").fill("Riverside budget")
    staff.get_by_label("Budget (optional)").fill("50,000")
    staff.get_by_label("Proposals open").fill(f"{datetime.now(UTC) - timedelta(2):%Y-%m-%dT%H:%M}")
    press(staff, "Save and continue")
    press(staff, "Districts")
    outlines = {"name": "town.geojson", "mimeType": "application/geo+json", "buffer": TOWN}
    staff.get_by_label("GeoJSON file").set_input_files(outlines)
    press(staff, "Read the file")
    click(staff.get_by_role("button", name="Save"))
    press(staff, "Overview")
    press(staff, "Make it public")


def write(phone, title, text, cost):
    press(phone, "Propose a project")
    phone.get_by_label("Title").fill(title)
    phone.get_by_label("What do you propose?").fill(text)
    phone.get_by_label("Rough cost").fill(cost)


def test_a_proposal_goes_from_a_phone_to_built(site, page, phone_page, sign_in, assert_accessible):
    staff, phone = page, phone_page
    sign_in(staff)
    set_up_a_year(staff)
    year = staff.url

    phone.goto("/")
    press(phone, "Riverside budget")
    write(phone, PLAYGROUND, "Swings and a slide, with a fence along the water.", "30,000")
    press(phone, "Choose on a map")
    expect(phone.locator(".map__window")).to_be_focused()
    phone.locator(".map__window").tap()
    expect(phone.locator("[data-picker] [data-status]")).to_contain_text("The spot is marked in")
    phone.get_by_label("Add a picture").set_input_files(photograph())
    phone.get_by_label("What does the picture show?").fill("The empty lawn by the weir")
    phone.get_by_label("Your email address").fill(AUTHOR)
    assert_accessible(phone)
    press(phone, "Send my proposal")
    phone.goto(re.search(r"http://\S+", letters(site, staff)[0])[0])
    press(phone, "Send my proposal")
    expect(phone.get_by_role("heading", level=1)).to_have_text(PLAYGROUND)
    playground = phone.url
    press(phone, "About")
    write(phone, SUNDIAL, "A stone dial on which your own shadow tells the time.", "20,000")
    press(phone, "Send my proposal")
    expect(phone.get_by_role("heading", level=1)).to_have_text(SUNDIAL)

    press(staff, "Review")
    box(staff, "Tick all on this page").check()
    assert_accessible(staff)
    press(staff, "Set costs")
    staff.get_by_label(PLAYGROUND).fill("36,000")
    staff.get_by_label(SUNDIAL).fill("21,000")
    press(staff, "Set costs")
    for title, task, reason in (
        (PLAYGROUND, "Admit", "The land is the town’s."),
        (SUNDIAL, "Reject", "The green is in shade all day."),
    ):
        box(staff, title).check()
        press(staff, task)
        staff.get_by_label("Reason").fill(reason)
        press(staff, task)
        expect(staff.get_by_text("Saved.")).to_be_visible()

    phone.reload()
    expect(phone.get_by_text("The green is in shade all day.")).to_be_visible()
    press(phone, "Appeal the decision")
    phone.get_by_label("Why should the decision change?").fill("Its south end is sunny.")
    press(phone, "Send my appeal")
    expect(phone.get_by_text("We have your appeal.")).to_be_visible()
    click(staff.get_by_role("link", name=SUNDIAL))
    staff.get_by_label("Admit the proposal").check()
    staff.get_by_label("Reason").fill("It can stand at the south end.")
    press(staff, "Answer the appeal")

    press(staff, "Ballot")
    press(staff, "Make the vote")
    press(staff, "Go to the vote")
    press(staff, "Make codes")
    staff.get_by_label("How many codes?").fill("1")
    press(staff, "Make codes")
    code = staff.get_by_text(re.compile(CODE)).first.inner_text()
    press(staff, "I have saved them")
    press(staff, "Open the vote")
    press(staff, "Yes, open the vote")
    staff.get_by_role("link", name="Close the vote").wait_for()

    enter(phone, code)
    costs = phone.locator(".option__cost")
    expect(costs).to_have_count(2)  # Each voter gets their own order.
    assert sorted(cost.strip() for cost in costs.all_text_contents()) == ["€21,000", "€36,000"]
    picture = phone.get_by_role("img", name="The empty lawn by the weir")
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    box(phone, PLAYGROUND).check()
    assert_accessible(phone)
    press(phone, "Cast my ballot")
    expect(phone.get_by_role("heading", name="Your ballot is cast")).to_be_visible()

    press(staff, "Close the vote")
    press(staff, "Yes, close the vote")
    click(staff.get_by_role("link", name="Publish the result"))
    press(staff, "Yes, publish the result")
    staff.goto(year)
    press(staff, "Delivery")
    expect(staff.get_by_role("link", name=SUNDIAL)).to_have_count(0)
    press(staff, PLAYGROUND)
    staff.get_by_label("What has happened?").fill("The swings are up.")
    staff.get_by_label("Built", exact=True).check()
    staff.get_by_label("Spent so far").fill("35,250.50")
    press(staff, "Post the update")

    phone.goto(playground)
    expect(phone.get_by_text("Built", exact=True)).to_be_visible()
    press(phone, "Projects")
    press(phone, PLAYGROUND)
    expect(phone.locator("main")).to_contain_text("The swings are up.")
    expect(phone.locator("main")).to_contain_text("€35,250.50")
    phone.goto(playground.partition("proposals/")[0] + "map/?show=winners")
    click(phone.get_by_role("button", name="Show on map"))
    expect(phone.locator("[data-chosen]")).to_contain_text(PLAYGROUND)
    assert_accessible(phone)

    news = [text for text in letters(site, staff) if PLAYGROUND in text]
    assert any("The swings are up." in text for text in news)
    for step in ("received", "Cost: €36,000", "admitted", "on the ballot", "has won", "Built"):
        assert any(step in text and "To stop these emails" in text for text in news), step
