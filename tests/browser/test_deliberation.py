"""Six people talk for two rounds, one of them drops out, and the rest vote."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, database_of
from tests.browser.steps import SLOW, box, click, follow, press, upload
from tests.browser.test_binding_vote import open_the_vote
from tests.browser.test_rooms import Line, say
from tests.browser.test_votes import show_extras

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
POINT = "Children need somewhere green: https://example.org/" + "report" * 12


def plan(page):
    press(page, "Create a vote")
    page.get_by_label("Title").fill("The old yard")
    page.get_by_label("Budget", exact=True).fill("100")
    press(page, "Save and continue")
    checklist = page.url
    press(page, "Add options")
    press(page, "Upload a spreadsheet")
    upload(page, "Spreadsheet", b"Title,Cost\nGarden,100\nCar park,100\n")
    press(page, "Upload")
    page.goto(checklist)
    press(page, "Make codes")
    page.get_by_label("How many codes?").fill("6")
    press(page, "Make codes")
    codes = re.findall(r"\w{4}(?:-\w{4}){3}", page.locator("main").inner_text())
    page.goto(checklist)
    show_extras(page)
    press(page, "Add a discussion")
    for step in ("What do we recommend?", "Everyone together"):
        click(page.get_by_role("link", name=re.compile(rf"Remove\s*: {re.escape(step)}")))
        click(page.get_by_role("button", name="Yes"))
    press(page, "Change the groups")
    page.get_by_role("spinbutton").fill("3")
    click(page.get_by_role("button", name="Save"))
    press(page, "Let people in")
    return checklist, codes


def join(page, code, name):
    page.goto("/")
    page.get_by_label("Your voting code").fill(code)
    page.keyboard.press("Enter")
    page.get_by_label("What should the others call you?").fill(name)
    press(page, "Agree and join")


def poll(people, *choices):
    for page, choice in zip(people, choices, strict=True):
        page.get_by_role("checkbox", name=choice).check()
        press(page, "Send my answer")


def rooms_of(people, agenda):
    rooms = {}
    for page in people:
        expect(page.get_by_text(agenda)).to_be_attached()
        expect(page.get_by_label("Your message")).to_be_visible()
        rooms.setdefault(page.url, []).append(page)
    return list(rooms.values())


def end_step(staff):
    staff.reload()
    press(staff, "End this step")
    press(staff, "Yes, end this step")


def let_ten_minutes_pass_for(site, name):
    with database_of(site) as database, database:
        database.execute(
            "UPDATE deliberation_participant SET seen_at = datetime('now', '-10 minutes') "
            "WHERE name = ?",
            [name],
        )


def test_two_rounds_with_a_dropout_and_a_reconnection_lead_to_a_result_and_a_report(
    site, page, open_page, sign_in, assert_accessible
):
    sign_in(page)
    checklist, codes = plan(page)
    people = [open_page(**PHONE), *(open_page() for _ in NAMES[1:])]
    ann = people[0]
    line = Line(ann)
    for person, code, name in zip(people, codes, NAMES, strict=True):
        join(person, code, name)
    press(page, "Start the discussion")
    poll(people, "Garden", "Garden", "Car park", "Car park", "Car park", "Car park")

    own, other = rooms_of(people, "Take turns to say")
    assert len(own) == len(other) == 3
    line.cut()
    say(own[1], "Said while Ann was cut off")
    say(other[0], "Said next door")
    expect(ann.get_by_role("log").locator(".verbatim")).to_have_text(["Said while Ann was cut off"])
    ann.locator("[data-panel=arguments] > summary").click()
    ann.locator("#argument-option").select_option(label="Garden")
    ann.locator("[data-panel=arguments]").get_by_role("radio").first.check()
    ann.locator("#argument-text").fill(POINT)
    press(ann, "Add my point")
    own[1].locator("[data-panel=arguments] > summary").click()
    click(own[1].get_by_role("button", name="Good point"))
    assert_accessible(ann)

    people.pop().context.close()
    let_ten_minutes_pass_for(site, "Flo")
    end_step(page)
    assert sorted(map(len, rooms_of(people, "Tell your new group"))) == [2, 3]
    end_step(page)
    poll(people, "Garden", "Garden", "Garden", "Garden", "Car park")
    expect(page.get_by_text("The discussion has finished")).to_be_visible()

    page.goto(checklist)
    _checklist, public = open_the_vote(page)
    # Her page loads itself again when voting opens, which would cut off a visit to another.
    expect(ann.get_by_role("heading", name="Now it is time to vote")).to_be_visible(timeout=SLOW)
    follow(ann, "Go to the vote")
    ann.get_by_label("Your voting code").fill(codes[0])
    press(ann, "Open my ballot")
    ann.get_by_text("Points for and against").click()
    expect(ann.get_by_text(POINT)).to_be_visible()
    assert ann.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    box(ann, "Garden").check()
    press(ann, "Cast my ballot")
    for name in ("Close the vote", "Yes, close the vote"):
        press(page, name)
    click(page.get_by_role("link", name="Publish the result"))
    press(page, "Yes, publish the result")

    ann.goto(public)
    click(ann.get_by_role("link", name=re.compile("discussion")).first)
    expect(ann.get_by_role("heading", name="In short")).to_be_visible(timeout=SLOW)
    expect(ann.locator("main")).to_contain_text("Garden")
    assert not any(name in ann.locator("main").inner_text().split() for name in NAMES)
    assert_accessible(ann)
