"""A private link's code follows "#", which an ordinary link on the page would drop."""

from django.template.loader import render_to_string
from playwright.sync_api import expect

CODE = "7D6H-8KGY-W9K3-ADTK"


def test_the_code_outlasts_an_outage(page):
    outage = render_to_string("503.html")
    page.route("**/vote/", lambda route: route.fulfill(body=outage, content_type="text/html"))
    page.goto(f"/vote/#{CODE}")
    again = page.get_by_role("link", name="Try again")
    with page.expect_event("load"):
        again.click()
    page.unroute("**/vote/")
    again.click()
    expect(page.get_by_label("Your voting code")).to_have_value(CODE)


def test_the_code_outlasts_a_change_of_language(page):
    page.goto(f"/vote/#{CODE}")
    page.get_by_text("Language: English").click()
    page.get_by_role("link", name="Polski").click()
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    expect(page.locator("[name=code]")).to_have_value(CODE)
