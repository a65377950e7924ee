"""A rehearsal in which things go wrong, as its organiser and a voter on a phone see it."""

from playwright.sync_api import expect

from tests.browser.steps import SLOW, box, press, upload
from tests.browser.test_votes import PROJECTS, enter, show_extras


def test_a_rehearsal_is_paused_extended_changed_published_and_annulled(
    page, phone_page, sign_in, assert_accessible
):
    voter = phone_page

    def go(name, who=page):
        assert_accessible(who)
        press(who, name)

    def step_in(link, button):
        if not page.get_by_role("link", name=link).is_visible():
            page.get_by_text("If something goes wrong").click()
        press(page, link)
        page.get_by_label("Reason").fill("The library’s computers are down.")
        return lambda: go(button)

    sign_in(page)
    press(page, "Create a vote")
    page.get_by_label("Title").fill("Autumn budget")
    page.get_by_label("Budget", exact=True).fill("100,000")
    page.get_by_label("Closes").fill("2099-10-24T18:00")
    press(page, "Save and continue")
    press(page, "Add options")
    press(page, "Upload a spreadsheet")
    upload(page, "Spreadsheet", PROJECTS)
    press(page, "Upload")
    press(page, "Done")
    show_extras(page)
    press(page, "Change these choices")
    page.get_by_label("Ask voters their age").check()
    go("Save")
    go("Start a rehearsal")
    code = page.locator("[data-test-code]").first.inner_text()
    go("Open the vote")
    go("Yes, open the vote")
    public = page.locator("a.code").first.get_attribute("href")

    enter(voter, code)
    box(voter, "Pool").check()
    voter.get_by_label("Age", exact=True).select_option("65 or over")
    step_in("Pause voting", "Pause voting")()
    go("Cast my ballot", voter)
    expect(voter.get_by_text("Voting is paused, so this ballot is not cast yet")).to_be_visible()
    expect(box(voter, "Pool")).to_be_checked()
    send = step_in("Give more time", "Move the closing time")
    page.get_by_label("New closing time").fill("2099-10-25T18:00")
    send()
    go("Resume voting")
    page.get_by_label("Reason").fill("They work again.")
    go("Resume voting")
    go("Cast my ballot", voter)
    receipt = voter.locator("[data-receipt]").inner_text()
    go("Finish", voter)

    send = step_in("Withdraw an option", "Withdraw this option")
    page.get_by_label("Option to withdraw").select_option(label="Pool")
    send()
    voter.goto(public)
    voter.get_by_label("Your voting code").fill(code)
    go("Open my ballot", voter)
    voter.get_by_label("Your receipt number").fill(receipt)
    go("Change my ballot", voter)
    box(voter, "Park").check()
    go("Cast my ballot", voter)
    expect(voter.get_by_text("taken the place of your old one")).to_be_visible()
    press(voter, "How secret is my ballot?")
    assert_accessible(voter)

    step_in("Close the vote", "Yes, close the vote")()
    expect(page.get_by_role("link", name="Publish the result")).to_be_visible(timeout=SLOW)
    go("Publish the result")
    press(page, "Yes, publish the result")
    voter.goto(public)
    for text in ("This is a practice vote", "“Pool” was withdrawn", "Voting was ended early"):
        expect(voter.get_by_text(text)).to_be_visible()
    assert_accessible(voter)

    send = step_in("Annul the vote", "Annul the vote")
    page.get_by_label("I understand").check()
    send()
    voter.reload()
    expect(voter.get_by_role("heading", name="This vote was annulled")).to_be_visible()
    assert_accessible(voter)
    go("Throw the rehearsal away")
    go("Yes, throw it away")
    expect(page.get_by_text("Rehearsed from start to finish")).to_be_visible()
