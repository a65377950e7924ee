from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu
from tests.browser.steps import click, follow, press, upload


def test_a_seating_plan_from_set_up_to_an_answered_why_not(
    page, phone_page, sign_in, assert_accessible
):
    host, guest = page, phone_page
    sign_in(host)
    choose_from_menu(host, "Plans")
    follow(host, "Seating plan")
    host.get_by_label("Title").fill("Supper")
    press(host, "Start")
    follow(host, "Edit Guests")
    host.get_by_label("Names, one on each line").fill("Ada\nBen\nCleo\nDev")
    press(host, "Save")
    follow(host, "Edit Tables")
    for row, name in enumerate(["Rose", "Lily"]):
        host.get_by_label("Table", exact=True).nth(row).fill(name)
        host.get_by_label("Seats").nth(row).fill("2")
    press(host, "Save")
    follow(host, "Upload Friendships")
    likings = b"Guest;Friend;Liking\nBen;Cleo;9\nDev;Ada;2\n"
    upload(host, "Spreadsheet", likings)
    press(host, "Upload")
    follow(host, "People and links")

    guest.goto(host.locator("[data-invitation]").first.inner_text())
    press(guest, "Open my private page")
    guest.get_by_label("Ben").fill("6")
    assert_accessible(guest)
    press(guest, "Save my wishes")
    expect(guest.get_by_text("The plan is not ready yet")).to_be_visible()

    follow(host, "The plan")
    press(host, "Make the plan")
    # Ben with Cleo (9) and Dev with Ada (2) beat Ada with Ben (6).
    expect(host.get_by_text("Total friendship: 11.")).to_be_visible()
    press(host, "Publish and close wishes")
    expect(host.get_by_text("Published. People see")).to_be_visible()

    guest.reload()
    expect(guest.locator(".plan__group--yours")).to_contain_text("Dev")
    assert_accessible(guest)
    click(guest.get_by_role("link", name="Why does Ada not sit with Ben?"))
    expect(guest.locator("#answer")).to_contain_text("Total friendship would fall by 5")
    assert_accessible(guest)
