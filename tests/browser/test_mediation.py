from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu
from tests.browser.steps import click, press


def fill(page, numbers):
    for name, number in numbers.items():
        page.get_by_role("textbox", name=name).fill(str(number))
    press(page, "Continue")


def state(page, link, points, rent, lease):
    page.goto(link)
    press(page, "Open my private page")
    click(page.get_by_role("link", name="Continue"))
    fill(page, dict(zip(["Rent", "Lease"], points, strict=True)))
    fill(page, dict(zip(["Low", "Middle", "High"], rent, strict=True)))
    fill(page, dict(zip(["One year", "Two years", "Five years"], lease, strict=True)))
    page.get_by_label("No, any deal is better than none").check()
    press(page, "Continue")
    page.get_by_role("radio", name="Offer A").first.wait_for()
    for offer in page.get_by_role("radio", name="Offer A").all():
        offer.check()
    press(page, "Continue")
    press(page, "Confirm my answers")


def test_two_browsers_reach_a_mediated_agreement(page, phone_page, sign_in, assert_accessible):
    owner, tenant = page, phone_page
    sign_in(owner)
    choose_from_menu(owner, "Mediations")
    click(owner.get_by_role("link", name="A deal between two, with a mediator").last)
    owner.get_by_label("Title").fill("The flat")
    owner.get_by_label("Who takes part").fill("Owner\nTenant")
    issues = [("Rent", "Low\nMiddle\nHigh"), ("Lease", "One year\nTwo years\nFive years")]
    for place, (name, levels) in enumerate(issues):
        owner.get_by_label("Name", exact=True).nth(place).fill(name)
        owner.get_by_label("Choices, one on each line").nth(place).fill(levels)
    press(owner, "Save the draft")
    press(owner, "Open and get the links")
    expect(owner.locator("[data-invitation]")).to_have_count(2)
    links = owner.locator("[data-invitation]").all_inner_texts()

    state(tenant, links[1], [30, 70], [100, 50, 0], [0, 50, 100])
    expect(tenant.get_by_text("Your answers are in")).to_be_visible()
    state(owner, links[0], [80, 20], [0, 50, 100], [100, 50, 0])
    # Each gets the issue that they care about more.
    expect(owner.get_by_text("worth 80 points out of 100")).to_be_visible()
    expect(tenant.get_by_text("worth 70 points out of 100")).to_be_visible()

    tenant.get_by_label("Rent").select_option("Middle")
    press(tenant, "Why not this instead?")
    expect(tenant.get_by_text("85 points instead of 70")).to_be_in_viewport()
    assert_accessible(tenant)
    click(tenant.get_by_role("link", name="Offer it anyway"))
    press(tenant, "Send this offer")
    expect(owner.get_by_role("heading", name="Tenant offers")).to_be_visible()
    expect(owner.get_by_text("worth 40 points out of 100")).to_be_visible()
    click(owner.get_by_role("link", name="Accept this deal"))
    press(owner, "Yes, I accept")

    click(tenant.get_by_role("link", name="See the agreement to print"))
    expect(tenant.get_by_role("button", name="Print the agreement")).to_be_visible()
    tenant.emulate_media(media="print")
    expect(tenant.get_by_role("definition")).to_have_text(["Middle", "Five years"])
    expect(tenant.get_by_text("Signed, Owner")).to_be_visible()
