from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu
from tests.browser.steps import follow, press


def test_a_series_goes_from_set_up_to_an_answered_why_not(
    page, phone_page, open_page, sign_in, assert_accessible
):
    sign_in(page)
    choose_from_menu(page, "Series")
    follow(page, "Start a series")
    page.get_by_label("Title").fill("Film night")
    page.get_by_label("Members", exact=True).fill("The Murphys\nCy")
    press(page, "Start the series")
    follow(page, "Get the links")
    follow(page, "The Murphys")
    page.get_by_label("Weight").fill("2")
    press(page, "Save")
    expect(page.locator("[data-invitation]")).to_have_count(2)
    murphys, cy = open_page(), phone_page
    links = page.locator("[data-invitation]").all_inner_texts()
    for member, link in zip((murphys, cy), links, strict=True):
        member.goto(link)
        press(member, "Open my private page")
        expect(member.get_by_text("No round is open")).to_be_visible()

    follow(page, "Rounds")
    for number in (1, 2, 3):
        follow(page, "Add a round")
        if number == 1:  # After that, the options carry over.
            page.get_by_label("Options").fill("Comedy\nHorror\nWestern")
        press(page, "Add the round")
        press(page, "Open now")
        expect(page.get_by_text("Answers so far: 0 of 2")).to_be_visible()
        for member, film in (murphys, "Comedy"), (cy, "Horror"):
            member.reload()
            member.get_by_label(film).check()
            press(member, "Save my answer")
            expect(member.get_by_text("You have answered")).to_be_visible()
        if number == 3:
            assert_accessible(cy)
            assert_accessible(page)
        press(page, "Close and decide")
        expect(page.get_by_role("link", name=f"Round {number}", exact=True)).to_be_visible()

    follow(cy, "Decisions")
    expect(
        cy.get_by_text("1 of your 3 rounds. Majority rule would have given you 0")
    ).to_be_visible()
    assert_accessible(cy)
    follow(cy, "Round 3")
    expect(cy.get_by_role("heading", name="Chosen: Horror")).to_be_visible()
    expect(cy.get_by_text("had won least so far")).to_be_visible()
    follow(cy, "Why not Comedy?")
    expect(cy.locator("#answer")).to_contain_text("load to 1.5")
    expect(cy.locator("#answer")).to_be_in_viewport()
    assert_accessible(cy)
