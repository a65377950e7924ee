"""A study from an empty builder to its export, with no shell."""

import csv
import io

from playwright.sync_api import expect

from tests.browser.steps import click, follow, press


def add_question(page, kind, text):
    page.get_by_label("Kind to add").select_option(label=kind)
    click(page.get_by_role("button", name="Add : Questions"))
    row = page.locator("details.row[open]").filter(has=page.locator("summary[autofocus]"))
    row.get_by_label("Question", exact=True).fill(text)
    return row


def build(page, assert_accessible):
    follow(page, "Studies")
    follow(page, "New study")
    page.get_by_label("Title", exact=True).fill("Getting about")
    press(page, "Create the study")
    for arm in ("Control", "Nudge"):
        follow(page, "Add an arm")
        page.get_by_label("Label").fill(arm)
        page.keyboard.press("Enter")
    follow(page, "Add a step")
    follow(page, "Questionnaire")
    page.get_by_label("Heading").fill("Your journey")
    row = add_question(page, "Choice", "How do you travel?")
    row.get_by_label("To add some").fill("By bus\nOn foot")
    row = add_question(page, "Rating", "How good is the bus?")
    row.get_by_text("More settings").click()
    click(row.get_by_role("button", name="Add : Show only if"))
    page.get_by_label("Answer or score").select_option("travel")
    page.get_by_label("Value", exact=True).fill("By bus")
    assert_accessible(page)
    press(page, "Save")
    follow(page, "Add a step")
    follow(page, "Debrief")
    page.get_by_label("Text", exact=True).fill("You said: {{ travel }}.")
    press(page, "Save")
    follow(page, "Check and launch")
    press(page, "Launch now")
    return page.locator(".copyable").inner_text()


def test_a_study_is_built_launched_taken_on_a_phone_and_exported(
    page, phone_page, sign_in, assert_accessible
):
    sign_in(page)
    phone_page.goto(build(page, assert_accessible))
    press(phone_page, "Start")
    press(phone_page, "I agree to take part")
    phone_page.get_by_label("On foot").check()
    expect(phone_page.get_by_text("How good is the bus?")).to_be_hidden()
    phone_page.get_by_label("By bus").check()
    phone_page.get_by_role("radio", name="4").check()
    assert_accessible(phone_page)
    press(phone_page, "Continue")
    expect(phone_page.get_by_text("You said: By bus.")).to_be_visible()
    with phone_page.expect_navigation():
        phone_page.locator(".actions .button").first.click()

    follow(page, "Export")
    press(page, "Make the files")
    with page.expect_download() as download:
        follow(page, "participants.csv")
    [row] = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (row["status"], row["travel"], row["good_bus"]) == ("completed", "by_bus", "4")
    assert row["arm"] in ("control", "nudge")
