"""The demo's office, from a profile and feedback to an explained schedule."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import click


def test_a_profile_and_two_taps_lead_to_an_explained_schedule(
    site, open_page, sign_in, assert_accessible
):
    phone = open_page(**PHONE, java_script_enabled=False)
    phone.goto(re.search(r"/comfort/\w+/zones/\w+/", site.output)[0])
    expect(phone.get_by_role("button", name="Cooler")).to_be_in_viewport()
    phone.get_by_role("button", name="Warmer").tap()
    phone.get_by_role("button", name="No, it bothers me").tap()
    expect(phone.get_by_text("Your answer is saved.")).to_be_visible()

    phone.get_by_role("link", name="Tell us what you like").tap()
    phone.get_by_label("You arrive at").select_option("09:00")
    phone.get_by_label("You leave at").select_option("17:00")
    for part in ("Morning", "Afternoon"):
        phone.get_by_label(f"{part} temperature").select_option("27.0")
    phone.get_by_label("Warm all day").select_option("1")
    phone.get_by_role("button", name="Save my profile").tap()
    expect(phone.get_by_role("heading", name="Why this plan?")).to_be_visible()
    expect(phone.get_by_text("Studio would suit you better")).to_be_visible()

    manager = open_page()
    sign_in(manager)
    manager.goto(re.search(r"/manage/\S+/buildings/\w+/plan/", site.output)[0])
    manager.get_by_label("Point 1:").check()
    click(manager.get_by_role("button", name="Use this point"))
    expect(manager.get_by_label(re.compile(r"Point 1:.*In use", re.DOTALL))).to_be_checked()
    with manager.expect_download() as download:
        click(manager.get_by_role("link", name="Download the schedule (CSV)"))
    file = download.value.url.partition("?")[0]  # With no day, it is today's.
    assert_accessible(manager)

    # axe is a script, so the same person comes back with scripts on.
    again = open_page(**PHONE, storage_state=phone.context.storage_state())

    def shown():
        again.goto(phone.url)
        return {float(text.split()[0]) for text in again.locator("tbody strong").all_inner_texts()}

    before = shown()
    rows = csv.DictReader(io.StringIO(manager.request.get(file).body().decode("utf-8-sig")))
    scheduled = {float(row["set_point_c"]) for row in rows if row["zone"] == "North office"}
    assert scheduled in (before, shown())  # Midnight may bring a new plan between two of them.
    assert min(scheduled) >= 18
    assert max(scheduled) <= 27
    assert_accessible(again)
